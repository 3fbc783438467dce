package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.copybook.Copybook;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.json.StoredJson;
import io.zferry.run.manifest.LoadTarget;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.RawDataset;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.GZIPOutputStream;

/** The example as the z/OS step ships it: two parts, the second gzipped, and a manifest. */
final class RawCopy {
  static final String MANIFEST = "orders" + Manifest.SUFFIX;
  static final Path DATA = Path.of("../examples/orders.dat");
  static final Path COPYBOOK = Path.of("../examples/orders.cpy");
  private static final int LRECL = 110;

  private RawCopy() {}

  static long records() throws IOException {
    return Files.size(DATA) / LRECL;
  }

  /** Each file's bytes, by its relative name. */
  static Map<String, byte[]> files() throws IOException {
    byte[] all = Files.readAllBytes(DATA);
    byte[] first = Arrays.copyOf(all, 3 * LRECL);
    byte[] rest = Arrays.copyOfRange(all, first.length, all.length);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(rest);
    }
    List<RawDataset.Part> parts =
        List.of(part("parts/0", false, first), part("parts/1", true, rest));
    Manifest manifest =
        new Manifest(
            new RawDataset("PROD.ORDERS", "FB", LRECL, Framing.FIXED, "0", parts),
            Copybook.of("ORDERS", Files.readString(COPYBOOK, UTF_8)),
            ReadOptions.DEFAULTS
                .with(ReadOption.FRAMING, "fixed")
                .with(ReadOption.COPYBOOK_ENCODING, "1047")
                .with(ReadOption.DATE, "ORDERED-ON=yyyyMMdd")
                .with(ReadOption.RENAME, "AMOUNT=SHIPPED_NAME"),
            new LoadTarget(null, new LoadTarget.Folder("gs://production/orders", true), null),
            "",
            new Manifest.Origin("JOB", "JOB00001", "STEP", "2027-01-01T00:00:00Z"));
    return Map.of(
        MANIFEST, StoredJson.write(manifest), "parts/0", first, "parts/1", packed.toByteArray());
  }

  private static RawDataset.Part part(String name, boolean gzip, byte[] bytes) {
    CRC32C sum = new CRC32C();
    sum.update(bytes);
    return new RawDataset.Part(
        name,
        gzip,
        bytes.length,
        bytes.length / LRECL,
        HexFormat.of().toHexDigits((int) sum.getValue()));
  }
}
