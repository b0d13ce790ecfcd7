//! Menus, input devices, settings and storage.
