//! Rooms, storeys, roofs, flood and scatter.
