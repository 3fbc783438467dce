package io.zferry.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.StructColumn;
import io.zferry.copybook.Copybook;
import io.zferry.decode.RecordDecoder;
import io.zferry.decode.RecordRules;
import io.zferry.files.FileEntry;
import io.zferry.input.CsvForm;
import io.zferry.input.RowFile;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOptions;
import io.zferry.options.WriteOptions;
import io.zferry.read.Opener;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSource;
import io.zferry.schema.ColumnType;
import io.zferry.text.CellText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the encoder makes of some rows, which are given as JSON objects with ' for ". */
record Exported(List<byte[]> records, List<String> rejects) {
  static Copybook copybook(String entries) {
    return Copybook.of(
        "test.cpy",
        "       01 R.\n" + entries.replaceAll("(?m)^|(?<=\\.) (?=\\d\\d )", "\n           "));
  }

  /** Reading options, each as NAME=VALUE. */
  static ReadOptions options(String... settings) {
    return new ReadOptions(
        Stream.of(settings)
            .map(setting -> setting.split("=", 2))
            .map(parts -> new ReadOptions.Setting(parts[0], parts[1]))
            .toList());
  }

  static WritePlan plan(String entries, String... settings) {
    return WritePlan.of(copybook(entries), options(settings), WriteOptions.DEFAULTS);
  }

  static Exported of(WritePlan plan, String rows) throws IOException {
    return of(plan, "rows.jsonl", rows.replace('\'', '"').getBytes(UTF_8));
  }

  static Exported of(WritePlan plan, String name, byte[] file) throws IOException {
    Exported exported = new Exported(new ArrayList<>(), new ArrayList<>());
    Opener opener = (path, position) -> new ByteArrayInputStream(file, (int) position, file.length);
    CsvForm form = new CsvForm(CodePage.UTF8, CsvForm.Header.FIND, plan.columnNames());
    for (RowPiece piece :
        new RowFile(name, new FileEntry(name, file.length), opener).pieces(form, 7)) {
      try (RowSource rows = piece.openFor(plan.layout().schema(), plan.options())) {
        RecordEncoder encoder =
            new RecordEncoder(plan.with(rows.adapt(plan.options())), rows.schema());
        for (StructColumn batch = rows.next(); batch != null; batch = rows.next()) {
          encoder.encode(
              batch,
              exported.records.size() + exported.rejects.size(),
              (data, start, length) ->
                  exported.records.add(Arrays.copyOfRange(data, start, start + length)),
              reject -> exported.rejects.add(reject.describe().text()));
        }
      }
    }
    return exported;
  }

  /** The records in hexadecimal, and then the rejects. */
  List<String> lines() {
    return Stream.concat(
            records.stream().map(HexFormat.of().withUpperCase()::formatHex), rejects.stream())
        .toList();
  }

  /** The records as a batch, through the decoder, which must reject none. */
  StructColumn decoded(WritePlan plan) {
    RecordDecoder decoder =
        new RecordDecoder(
            plan.layout(),
            new RecordRules(plan.page(), plan.layout().length(), plan.fixed(), false, true),
            "");
    records.forEach(record -> decoder.add(new byte[0], record, 0, record.length, 1, 0));
    return decoder.decode(
        reject -> {
          throw new AssertionError(reject.describe().text());
        });
  }

  List<String> readBack(WritePlan plan) {
    StructColumn rows = decoded(plan);
    ColumnType type = ColumnType.struct(plan.layout().schema().columns());
    return IntStream.range(0, rows.size())
        .mapToObj(row -> CellText.of(type, rows, row).replace('"', '\''))
        .toList();
  }
}
