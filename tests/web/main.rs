mod api;
mod sentences;
mod server;
mod terminal;
mod trees;
mod views;
