package io.zferry.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.StructColumn;
import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.format.FileFormat;
import io.zferry.layout.CodePage;
import io.zferry.options.WriteOptions;
import io.zferry.read.Opener;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSource;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import io.zferry.text.JsonLinesWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A damaged file of rows gives a clear error. Where zferry wrote it, it never gives other rows. */
class DamagedFilesTest {
  private static final ColumnType ROW =
      ColumnType.struct(
          List.of(
              new ColumnSpec("ID", ColumnType.INTEGER, ""),
              new ColumnSpec("NAME", ColumnType.TEXT, ""),
              new ColumnSpec("AMOUNT", ColumnType.decimal(9, 2), "")));
  private static final TableSchema SCHEMA = new TableSchema(ROW.fields());

  private static byte[] written(FileFormat format, boolean portable) throws IOException {
    ColumnBuilder rows = new ColumnBuilder(ROW);
    for (int row = 0; row < 12; row++) {
      rows.members().get(0).addLong(row);
      rows.members().get(1).addText("PAYEE " + row % 2);
      if (row == 5) {
        rows.members().get(2).addNull();
      } else {
        rows.members().get(2).addLong(row * 2_654_435_761L % 1_000_000_000);
      }
      rows.endStruct();
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (BatchWriter writer =
        portable ? format.openPortable(SCHEMA, file, false) : format.open(SCHEMA, file)) {
      writer.write((StructColumn) rows.build());
    }
    return file.toByteArray();
  }

  private static String read(FileFormat format, byte[] bytes) throws IOException {
    Opener opener =
        (file, position) ->
            new ByteArrayInputStream(bytes, (int) Math.min(position, bytes.length), bytes.length);
    RowFile file =
        new RowFile("rows", new FileEntry("rows." + format.extension(), bytes.length), opener);
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    for (RowPiece piece :
        file.pieces(new CsvForm(CodePage.UTF8, CsvForm.Header.FIND, List.of()), 64)) {
      try (RowSource rows = piece.openFor(SCHEMA, WriteOptions.DEFAULTS);
          BatchWriter out = new JsonLinesWriter(rows.schema(), json)) {
        for (StructColumn batch = rows.next(); batch != null; batch = rows.next()) {
          out.write(batch);
        }
      }
    }
    return json.toString(UTF_8);
  }

  /** Each byte has one bit flipped, or with -Dbits=8 each of its bits in turn. */
  @ParameterizedTest
  @CsvSource({"ORC, false", "ORC, true", "PARQUET, false", "CSV, false", "JSONL, false"})
  void aFlippedBitOrACutIsNeverACrashNorOtherValues(FileFormat format, boolean portable)
      throws IOException {
    byte[] whole = written(format, portable);
    String rows = read(format, whole);
    assertThat(rows).hasLineCount(12);
    List<String> faults = new ArrayList<>();
    for (int at = 0; at < whole.length; at++) {
      List<byte[]> damaged =
          new ArrayList<>(at % 8 == 0 ? List.of(Arrays.copyOf(whole, at)) : List.of());
      for (int bit = 0; bit < Integer.getInteger("bits", 1); bit++) {
        byte[] flipped = whole.clone();
        flipped[at] ^= (byte) (1 << (at + bit) % 8);
        damaged.add(flipped);
      }
      for (byte[] bytes : damaged) {
        try {
          if (!read(format, bytes).equals(rows)
              && (format == FileFormat.ORC || format == FileFormat.PARQUET)) {
            faults.add(at + ": other rows");
          }
        } catch (ZferryException clear) {
          assertThat(clear.getMessage()).contains("rows");
        } catch (IOException | RuntimeException | Error crash) {
          faults.add(
              at
                  + ": "
                  + crash
                  + " at "
                  + Arrays.stream(crash.getStackTrace())
                      .filter(frame -> frame.getClassName().startsWith("io.zferry"))
                      .findFirst());
        }
      }
    }
    assertThat(faults).isEmpty();
  }
}
