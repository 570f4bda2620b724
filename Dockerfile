FROM docker.io/library/rust:1.95-slim-bookworm AS build
WORKDIR /src
# A static binary needs no base image. The explicit --target keeps this flag away from build scripts.
ENV RUSTFLAGS="-C target-feature=+crt-static"

# Dependencies get a layer of their own, built against an empty crate.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src benches tests \
 && echo 'fn main() {}' > src/main.rs \
 && touch src/lib.rs tests/api.rs benches/grids.rs benches/planner.rs benches/throughput.rs \
 && cargo build --release --locked --target "$(rustc --print host-tuple)"

COPY src src
RUN touch src/lib.rs src/main.rs \
 && cargo build --release --locked --target "$(rustc --print host-tuple)" \
 && mkdir -p /image/data /image/etc/ssl/certs \
 && chown 65532:65532 /image/data \
 && cp /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ \
 && strip -o /image/wayfare target/*/release/wayfare

FROM scratch
COPY --from=build /image /
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV PATH=/ WAYFARE_LISTEN=0.0.0.0:8080 WAYFARE_STORE=/data/wayfare.db
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/wayfare", "healthcheck"]
ENTRYPOINT ["/wayfare"]
