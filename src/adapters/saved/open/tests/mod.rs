mod desk;
mod flags;
mod formats;
mod properties;
