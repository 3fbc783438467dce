package io.zferry.cli.preview;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.copybook.Copybook;
import io.zferry.files.FileEntry;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.read.Dataset;
import io.zferry.read.Opener;
import io.zferry.read.ReadPlan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreviewTest {
  private static final String TYPES =
      "01 R.\n05 KIND PIC X.\n05 NAME PIC X(3).\n05 AMOUNT REDEFINES NAME PIC S999 COMP-3.\n";
  private static final ReadOptions FIXED = ReadOptions.DEFAULTS.with(ReadOption.FRAMING, "fixed");
  private static final ReadOptions RULES =
      FIXED.with(ReadOption.WHEN, "KIND=N:NAME").with(ReadOption.WHEN, "KIND=A:AMOUNT");

  @TempDir Path folder;

  private List<String> show(
      String copybook, ReadOptions options, Preview.Format format, long limit, String... files)
      throws IOException {
    List<Dataset> datasets = new ArrayList<>();
    for (String hex : files) {
      Path file =
          Files.write(
              folder.resolve(datasets.size() + ".dat"),
              HexFormat.of().parseHex(hex.replace(" ", "")));
      datasets.add(Dataset.of(new FileEntry(file.toString(), Files.size(file)), Opener.FILES));
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Preview(
            ReadPlan.of(Copybook.of("r.cpy", copybook), options), format, limit, out, note -> {})
        .show(datasets, source -> {});
    return out.toString(UTF_8).lines().map(line -> line.strip().replaceAll(" +", " ")).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void hexNamesTheFieldsOfEachRecordsOwnTypeInEveryFile(String split) throws IOException {
    ReadOptions options = RULES.with(ReadOption.SPLIT_TABLES, split);
    assertThat(show(TYPES, options, Preview.Format.HEX, 2, "D5C1CAC2", "C1012C40 D5C1C1C1"))
        .containsExactly(
            "record 1 (byte 0, 4 bytes)",
            "0 D5 N KIND X",
            "1 C1 CA C2 A.B NAME X(3)",
            "record 1 (byte 0, 4 bytes)",
            "0 C1 A KIND X",
            "1 01 2C .. AMOUNT S999 COMP-3",
            "3 40 (past the overlay)");
  }

  @Test
  void hexNamesNothingBehindAnUnpaddedVarchar() throws IOException {
    String punch = "LOAD DATA INTO TABLE T (A VARCHAR(2), B SMALLINT)";
    assertThat(show(punch, FIXED, Preview.Format.HEX, 1, "0000 0007 4040"))
        .endsWith("0 00 00 00 07 40 40 .... A VARCHAR(2)");
  }

  @Test
  void splitTablesArePrintedApartWithControlCharactersSpelt() throws IOException {
    ReadOptions options = RULES.with(ReadOption.SPLIT_TABLES, "true");
    assertThat(show(TYPES, options, Preview.Format.TABLE, 9, "D5C127C2 C1012C40 D5C3C3C3"))
        .containsSubsequence(
            "NAME", "KIND NAME", "N A\\u001bB", "N CCC", "AMOUNT", "KIND AMOUNT", "A 12");
  }
}
