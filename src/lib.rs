//! The arcade: a command line and an app around any set of game plugins.
