//! Pages of one file, for a browser.
