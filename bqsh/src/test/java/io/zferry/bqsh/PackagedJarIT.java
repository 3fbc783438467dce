package io.zferry.bqsh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.jzos.BatchLauncher;
import com.ibm.jzos.ZFile;
import io.zferry.testkit.host.EbcdicDefault;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** The jar that is installed on z/OS, which leaves most of its libraries' classes out. */
class PackagedJarIT extends Site {
  private static final Path JAR = Path.of("target", "zferry-bqsh.jar");

  @Test
  void jarIsSmallAndHoldsNoShimOrNativeCode() throws IOException {
    assertThat(Files.size(JAR)).isLessThan(30_000_000);
    try (JarFile jar = new JarFile(JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName))
          .noneMatch(name -> name.matches("com/ibm/.*|.*\\.(so|dll|dylib|jnilib)"));
    }
  }

  @Test
  void everyFormatIsWrittenAndReadUnderAnEbcdicDefault() throws Exception {
    Path out = dataset("OUTFILE", 12);
    dataset("INFILE", 12, RECORDS[0], record("EVE", "001", "12A45C"));
    text(
        "FLAT",
        "       01 R.\n         03 N PIC X(6).\n         03 B PIC 9(3).\n         03 A PIC S9(3)V99 COMP-3.\n");
    text("CONFIG", "{\"record_filter_condition\": \"BALANCE > 0.1 && HOLDER_NAME.matches('A')\"}");
    text("CSV", "N,B,A\nANN,7,123.45");
    text("JSONL", "{\"N\": \"ANN\", \"B\": 7, \"A\": 123.45}");
    text("WIDE", "       01 R.\n         03 N PIC S9(23) COMP-3.\n");
    dataset("NUMBER", 12, "12345678901234567890123D");
    text(
        "STDIN",
        """
        gsutil cp --max_error_pct=0.5 gs://bucket/t; bq load D.T gs://bucket/t/*
        bq export --sql='SELECT * FROM D.T'
        qsam decode DD:NUMBER gs://bucket/w --copybook=DD:WIDE
        bq load D.W gs://bucket/w/*
        qsam decode DD:OUTFILE gs://bucket/c --output-format=CSV
        qsam decode DD:OUTFILE gs://bucket/f --transcode-configuration=DD:CONFIG
        qsam decode DD:OUTFILE gs://bucket/j --output-format=JSONL
        qsam encode DD:CSV gs://bucket/1 --copybook=DD:FLAT --input-format=CSV
        qsam encode DD:JSONL gs://bucket/2 --copybook=DD:FLAT --input-format=JSONL
        """);

    String classPath =
        String.join(
            File.pathSeparator, JAR.toString(), home(ZFile.class), home(EbcdicDefault.class));
    ProcessBuilder step =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                EbcdicDefault.OPENS,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                EbcdicDefault.class.getName(),
                Bqsh.class.getName())
            .redirectErrorStream(true);
    step.environment().putAll(environment);
    step.environment().put("NO_GCE_CHECK", "true");
    properties.forEach(name -> step.environment().put(name, System.getProperty(name)));
    Process process = step.start();
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(
          new String(BatchLauncher.standardInput().readAllBytes(), UTF_8).getBytes("IBM1047"));
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
    assertThat(rows("SELECT * FROM p.D.W")).containsExactly("-12345678901234567890123");
    assertThat(
            List.of(
                Files.readAllBytes(out),
                storage.read("gs://bucket/1"),
                storage.read("gs://bucket/2")))
        .allSatisfy(bytes -> assertThat(bytes).asHexString().isEqualTo(RECORDS[0]));
  }

  private static String home(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
