//! Takes connections until the server is told to stop, and then lets the requests under way finish.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;

/// A connection that sends no whole header in this time is closed. It is longer than proxies keep an idle one.
const IDLE: Duration = Duration::from_secs(75);
const LINGER: Duration = Duration::from_secs(3);
const GRACE: Duration = Duration::from_secs(5);

pub async fn serve(listener: TcpListener, router: Router, mut stopping: watch::Receiver<bool>) {
    let mut connections = JoinSet::new();
    let told = stopping.clone();
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => _ = connections.spawn(converse(stream, peer, router.clone(), told.clone())),
                // Descriptors have run out, or the peer has gone already.
                Err(_) => tokio::time::sleep(Duration::from_millis(20)).await,
            },
            Some(_) = connections.join_next() => {}
            _ = stopping.changed() => break,
        }
    }
    drop(listener);
    let _ = tokio::time::timeout(GRACE, async { while connections.join_next().await.is_some() {} }).await;
}

async fn converse(mut stream: TcpStream, peer: SocketAddr, router: Router, mut stopping: watch::Receiver<bool>) {
    // Live updates are small, and must not wait for each other's acknowledgement.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(64 << 10);
    let mut connection = Box::pin(builder.serve_connection(TokioIo::new(&mut stream), service));
    tokio::select! {
        _ = connection.as_mut() => drop(connection),
        _ = stopping.changed() => {
            connection.as_mut().graceful_shutdown();
            return drop(connection.await);
        }
    }
    let _ = tokio::time::timeout(LINGER, discard_the_rest(&stream)).await;
}

/// Closing with a refused body unread would reset the connection before its sender has read why.
async fn discard_the_rest(stream: &TcpStream) {
    let mut buffer = vec![0; 64 << 10];
    while stream.readable().await.is_ok() {
        match stream.try_read(&mut buffer) {
            Ok(1..) => tokio::task::yield_now().await,
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => {}
            _ => break,
        }
    }
}
