package io.zferry.benchmarks.uploader;

import io.zferry.benchmarks.workload.Dataset;
import io.zferry.benchmarks.workload.Workload;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** What is timed. A workload of many files is a library, and for the uploader a concatenation. */
enum Program {
  BARE,
  /** The ZFERRY procedure with ACTION=SHIP. */
  UPLOADER,
  /** The same, with the ledger's card number redacted, cut to its last four digits, or a token. */
  REDACT,
  LAST4,
  TOKEN,
  /** BQSH's {@code scp --noConvert}. */
  SCP,
  /** BQSH's {@code gsutil cp}, or {@code qsam decode} for a layout with tables. */
  DECODE,
  /** The same with ZFERRY_GZIP=NO, which leaves out the work that zEDC takes over. */
  DECODE_PLAIN;

  static final String OUT = "gs://landing/out/";

  boolean masks() {
    return this == REDACT || this == LAST4 || this == TOKEN;
  }

  boolean decodes() {
    return this == DECODE || this == DECODE_PLAIN;
  }

  /** BQSH has no rules that tell record types apart. */
  boolean reads(Workload workload) {
    return masks() ? workload == Workload.LEDGER : !decodes() || workload.overlays().isEmpty();
  }

  /** The JVM's arguments, with the heap that the procedure gives. */
  List<String> java(Path jars) {
    String shim = File.pathSeparator + System.getProperty("shim.jar");
    return switch (this) {
      case BARE ->
          List.of("-Xmx256m", "-cp", System.getProperty("bare.jar"), BareUpload.class.getName());
      case UPLOADER, REDACT, LAST4, TOKEN ->
          List.of(
              "-Xmx256m",
              "-cp",
              jars.resolve("uploader-zos/target/zferry-uploader.jar") + shim,
              "io.zferry.zos.Uploader");
      case SCP, DECODE, DECODE_PLAIN ->
          List.of(
              "-Xmx512m",
              "-cp",
              jars.resolve("bqsh/target/zferry-bqsh.jar") + shim,
              "io.zferry.bqsh.Bqsh");
    };
  }

  /** The control statements or the script, for the given datasets' names. */
  List<String> cards(Dataset dataset, List<String> names) {
    Workload workload = dataset.workload();
    String tolerance = workload == Workload.REJECTS ? "0.1" : "0";
    return switch (this) {
      case BARE -> List.of();
      case UPLOADER ->
          List.of("ACTION=SHIP", "TABLE=d.t", "STAGING=" + OUT, "ENCODING=" + workload.codePage());
      case REDACT, LAST4, TOKEN ->
          List.of(
              "ACTION=SHIP",
              "TABLE=d.t",
              "STAGING=" + OUT,
              "MASK=CARD-NO=" + this,
              "MASK-KEY=env:MASK_KEY");
      case SCP -> List.of("scp --noConvert " + Site.DSN + " " + OUT);
      case DECODE, DECODE_PLAIN ->
          workload.isVariable()
              ? List.of("qsam decode DD:INFILE " + OUT + "orc")
              : names.stream()
                  .map(
                      name ->
                          "gsutil cp --inDsn="
                              + name
                              + " --encoding="
                              + workload.codePage()
                              + " --max_error_pct="
                              + tolerance
                              + " "
                              + OUT
                              + name
                              + "/orc")
                  .toList();
    };
  }
}
