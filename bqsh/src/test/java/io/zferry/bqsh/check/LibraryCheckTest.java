package io.zferry.bqsh.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.options.Dialect;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryCheckTest {
  @TempDir Path folder;

  @Test
  void reportsWhatIsRefusedOrDiffersWithItsLine() throws IOException {
    Files.writeString(
        folder.resolve("JOB1"),
        """
        //JOB1   JOB
        //STEP1  EXEC BQSH
        //STDENV DD *
        export BQSH_FEATURE_TRIM_STRING_SUFFIX=false
        //BQSH.STDIN DD *,
        //   SYMBOLS=EXECSYS
        gsutil cp --replace -p $THREADS gs://$BUCKET/t.orc
        gsutil cp --tfDSN=X \\
          gs://b/t
        bq query --query_dsn=A.B
        jclutil --src=A
        /*
        """,
        UTF_8);
    String cards =
        Stream.of("       01 R.", "           03 A PIC X.", "           03 B PIC +9(3).")
            .map(card -> String.format(Locale.ROOT, "%-80s", card))
            .collect(Collectors.joining());
    Files.write(folder.resolve("BINARY"), cards.getBytes(Charset.forName("IBM037")));

    LibraryCheck.Report report = LibraryCheck.of(folder, Dialect.OPEN_SOURCE);

    assertThat(report.commands()).isEqualTo(4);
    assertThat(report.findings().stream().map(Finding::toString))
        .zipSatisfy(
            List.of(
                "BINARY: differs: B +9(3)",
                "JOB1:4: refused: BQSH_FEATURE_TRIM",
                "JOB1:7: differs: The variable BUCKET is part of a longer word",
                "JOB1:8: refused: gsutil cp: --tfDSN",
                "JOB1:10: differs: bq query: --query_dsn",
                "JOB1:11: refused: \"jclutil"),
            (found, start) -> assertThat(found).startsWith(start));
  }
}
