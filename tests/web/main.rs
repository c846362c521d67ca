mod api;
mod server;
mod terminal;
mod views;
