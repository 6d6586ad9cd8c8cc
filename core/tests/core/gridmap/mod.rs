//! Godot scenes with GridMap nodes.
