package io.zferry.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * GnuCOBOL reads what the encoder wrote, and compares each field with the result of its own MOVE.
 */
class GnuCobolTest {
  private static final List<String> PICTURES =
      List.of(
          "S9(7)V99 COMP-3",
          "S9(16)V99 COMP-3",
          "S9(29)V99 COMP-3",
          "9(6)V99 COMP-3",
          "S9(7)V99 COMP",
          "S9(16)V99 COMP",
          "9(7)V99 COMP",
          "S9(7)V99",
          "S9(7)V99 SIGN LEADING SEPARATE",
          "ZZZ,ZZ9.99-",
          "+(7).99",
          "-(6)9.99",
          "$$$$,$$9.99CR",
          "$***,***.99DB",
          "ZZZZZZ.ZZ",
          "******.**",
          "+999B999.99",
          "999/999.99 BLANK WHEN ZERO",
          "ZZZZZZV99",
          "$$$$,$$$.$$");
  private static final List<String> VALUES =
      List.of("0", "0.05", "-0.05", "1", "-999.99", "1000", "-12345.67", "999999.99");

  @TempDir Path folder;

  @Test
  void readsPackedBinaryZonedAndEditedNumbers() throws Exception {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(path -> Files.isExecutable(Path.of(path, "cobc"))));
    StringBuilder entries = new StringBuilder();
    StringBuilder checks = new StringBuilder();
    StringJoiner row = new StringJoiner(",", "{", "}");
    int count = 0;
    for (String picture : PICTURES) {
      for (String given : VALUES) {
        String value = picture.matches("[-+S].*|.*(-|CR|DB)") ? given : given.replace("-", "");
        String name = "F" + ++count;
        entries.append("05 ").append(name).append(" PIC ").append(picture).append(".\n");
        row.add("'" + name + "':" + value);
        checks.append(
            """
            MOVE VALUE TO NAME OF W.
            IF NAME OF R = NAME OF W AND NAME OF R(1:) = NAME OF W(1:) ADD 1 TO GOOD
            ELSE DISPLAY "PICTURE, VALUE: " NAME OF R " for " NAME OF W.
            """
                .replace("VALUE", value)
                .replace("NAME", name)
                .replace("PICTURE", picture));
      }
    }
    Files.write(
        folder.resolve("data"),
        Exported.of(Exported.plan(entries.toString(), "encoding=ascii"), row.toString())
            .records()
            .get(0));
    Files.writeString(
        folder.resolve("reader.cob"),
        "IDENTIFICATION DIVISION. PROGRAM-ID. READER.\nENVIRONMENT DIVISION. INPUT-OUTPUT SECTION. FILE-CONTROL.\nSELECT INFILE ASSIGN TO \"./data\".\n"
            + ("DATA DIVISION. FILE SECTION. FD INFILE.\n01 R.\n" + entries)
            + ("WORKING-STORAGE SECTION.\n01 GOOD PIC 999 VALUE 0.\n01 W.\n" + entries)
            + ("PROCEDURE DIVISION.\nOPEN INPUT INFILE. READ INFILE.\n" + checks)
            + "DISPLAY GOOD. CLOSE INFILE. STOP RUN.\n");
    Process cobol =
        new ProcessBuilder("cobc", "-x", "-j", "-w", "-free", "-std=ibm", "reader.cob")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(cobol.getInputStream().readAllBytes(), UTF_8).strip())
        .isEqualTo(Integer.toString(count));
  }
}
