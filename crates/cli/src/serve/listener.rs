//! The socket on the loopback address, and its connections.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::{Site, limits, routes};

/// A fixed port lets a link work again after a restart, and on another machine.
const USUAL_PORT: u16 = 8642;
/// The time between two looks at whether to stop.
const PULSE: Duration = Duration::from_millis(100);

/// A socket on which the page is about to be served.
#[derive(Debug)]
pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

impl Listener {
    /// Takes `port`. Without one it takes the usual port, or else any that is free.
    pub fn bind(port: Option<u16>) -> anyhow::Result<Self> {
        let Some(port) = port else {
            return Self::bind(Some(USUAL_PORT)).or_else(|_| Self::bind(Some(0)));
        };
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::AddrInUse => "is in use by another program".to_owned(),
                _ => format!("cannot be used: {error}"),
            };
            anyhow!("port {port} {cause}; choose another with --port, or any with --port 0")
        })?;
        Ok(Self { address: socket.local_addr()?, socket })
    }

    /// The address of the page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves a limited number of connections, whose requests must arrive in time.
    pub(super) async fn serve(
        self,
        site: Arc<Site>,
        is_stopped: impl Fn() -> bool,
    ) -> anyhow::Result<()> {
        self.socket.set_nonblocking(true)?;
        let socket = tokio::net::TcpListener::from_std(self.socket).context("cannot listen")?;
        let places = Arc::new(Semaphore::new(limits::CONNECTIONS));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(limits::ARRIVAL_TIME);
        http.max_header_size(limits::HEAD_BYTES);
        while !is_stopped() {
            let next = async { (places.clone().acquire_owned().await, socket.accept().await) };
            match timeout(PULSE, next).await {
                Ok((place, Ok((stream, _)))) => {
                    let _ = stream.set_nodelay(true);
                    let site = site.clone();
                    let service = service_fn(move |request| {
                        let response = routes::respond(site.clone(), request);
                        async { Ok::<_, Infallible>(response.await) }
                    });
                    let connection = http.serve_connection(TokioIo::new(stream), service);
                    // A connection that fails concerns only its client.
                    tokio::spawn(async move { drop((connection.await, place)) });
                }
                // The process may be out of file handles until a connection closes.
                Ok((_, Err(_))) => sleep(PULSE).await,
                Err(_) => {}
            }
        }
        Ok(())
    }
}
