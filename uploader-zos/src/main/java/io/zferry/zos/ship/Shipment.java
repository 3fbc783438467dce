package io.zferry.zos.ship;

import io.zferry.run.manifest.Manifest;

/** A dataset in the bucket, complete. */
public record Shipment(String uri, Manifest manifest) {}
