//! Cargo wants a target before it will fetch dependencies.
