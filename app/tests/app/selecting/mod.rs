//! Selecting, and editing many pieces at once.
