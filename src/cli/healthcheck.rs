//! `wayfare healthcheck`, for an image that has no curl.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use super::process::Failure;
use crate::api::Address;

pub(super) async fn run(Address { listen }: Address) -> Result<(), Failure> {
    // A server that listens on every address is asked on loopback.
    let host = match listen.parse() {
        Ok(SocketAddr::V4(any)) if any.ip().is_unspecified() => {
            SocketAddr::from((Ipv4Addr::LOCALHOST, any.port())).to_string()
        }
        Ok(SocketAddr::V6(any)) if any.ip().is_unspecified() => {
            SocketAddr::from((Ipv6Addr::LOCALHOST, any.port())).to_string()
        }
        _ => listen,
    };
    let client = reqwest::Client::builder()
        .no_proxy()
        .timeout(Duration::from_secs(4))
        .build()?;
    match client.get(format!("http://{host}/readyz")).send().await {
        Ok(response) if response.status().is_success() => Ok(()),
        Ok(response) => Err(format!(
            "the server at {host} (--listen) answered {}",
            response.status()
        )
        .into()),
        Err(_) => Err(format!("no server answers at {host} (--listen)").into()),
    }
}
