package io.zferry.input;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.batch.StructColumn;
import io.zferry.copybook.Copybook;
import io.zferry.encode.RecordEncoder;
import io.zferry.encode.WritePlan;
import io.zferry.files.FileEntry;
import io.zferry.generator.GeneratedCopybook;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOptions;
import io.zferry.options.WriteOptions;
import io.zferry.read.Opener;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSource;
import io.zferry.schema.ColumnType;
import io.zferry.text.CellText;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** orc-core's own writer writes the files. It drops the trailing zeros of most decimals. */
class OrcInputTest {
  private static final int ROWS = 1000;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "V_0_11, 9, 2",
    "V_0_11, 18, 18",
    "V_0_11, 38, 9",
    "V_0_12, 9, 2",
    "V_0_12, 18, 0",
    "V_0_12, 18, 6",
    "V_0_12, 19, 4",
    "V_0_12, 38, 0",
    "V_0_12, 38, 38"
  })
  void readsDecimalsWhoseTrailingZerosWereDropped(OrcFile.Version version, int precision, int scale)
      throws IOException {
    BigInteger most = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
    List<BigInteger> unscaled = new ArrayList<>(List.of(most, most.negate(), BigInteger.ZERO));
    Random random = new Random(precision);
    while (unscaled.size() < ROWS) {
      int zeros = random.nextInt(precision);
      BigInteger digits =
          new BigInteger(130, random)
              .mod(BigInteger.TEN.pow(1 + random.nextInt(precision - zeros)));
      unscaled.add(
          digits
              .multiply(BigInteger.TEN.pow(zeros))
              .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1)));
    }
    List<String> values =
        unscaled.stream().map(value -> new BigDecimal(value, scale).toPlainString()).toList();

    List<RowPiece> file =
        write(
            version,
            "struct<a:decimal(" + precision + "," + scale + ")>",
            ROWS,
            column -> {
              for (int row = 0; row < ROWS; row++) {
                ((DecimalColumnVector) column).vector[row].set(HiveDecimal.create(values.get(row)));
                column.isNull[row] = row % 7 == 6;
              }
              column.noNulls = false;
            });

    assertThat(read(file))
        .isEqualTo(
            IntStream.range(0, ROWS)
                .mapToObj(row -> "{\"a\":" + (row % 7 == 6 ? "null" : values.get(row)) + "}")
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "9, 2, 1.005",
    "38, 2, -1.005",
    "18, 2, 99999999999999999",
    "18, 0, 1E+30",
    "38, 10, 1E+37",
    "38, 10, -1E+37"
  })
  void refusesADecimalThatDoesNotFitItsType(int precision, int scale, BigDecimal value)
      throws IOException {
    List<RowPiece> file = oneDecimal(precision, scale, value);

    assertThatThrownBy(() -> read(file))
        .hasMessageContainingAll("rows.orc", "does not fit its type");
  }

  @ParameterizedTest
  @CsvSource({
    "3, 10, S9V99 COMP-3",
    "3, 10, S9V99",
    "18, 1E+16, S9(16)V99 COMP-3",
    "20, -1E+18, S9(18)V99 COMP-3",
    "20, 1E+30, S9(18)V99"
  })
  void neverCutsADecimalThatHasMoreDigitsThanItsTypeDeclares(
      int precision, BigDecimal value, String picture) throws IOException {
    WritePlan plan = plan(picture);
    List<String> results = new ArrayList<>();
    try (RowSource rows = oneDecimal(precision, 2, value).get(0).open()) {
      new RecordEncoder(plan, rows.schema())
          .encode(
              requireNonNull(rows.next()),
              0,
              (data, start, length) -> results.add("written"),
              reject -> results.add(reject.describe().text()));
    }

    assertThat(results).singleElement().asString().contains("too large");
  }

  @Test
  void refusesADecimalOfMoreThan128Bits() throws IOException {
    List<RowPiece> file = oneDecimal(38, 0, new BigDecimal("9".repeat(38)));
    // These are the last bytes of the value's varint.
    patch("ccf6ac02", "ccf6ac06");

    assertThatThrownBy(() -> read(file)).hasMessageContaining("does not fit its type");
  }

  @Test
  void refusesATimestampThatWouldLoseDigits() throws IOException {
    List<RowPiece> file =
        write(
            OrcFile.Version.V_0_12,
            "struct<a:timestamp>",
            1,
            column -> ((TimestampColumnVector) column).nanos[0] = 1);

    assertThatThrownBy(() -> read(file)).hasMessageContaining("finer than a microsecond");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int                  | has the type int
          struct<a:binary>     | the column a is bytes
          struct<a:array<int>> | the column a is a list
          """)
  void refusesAColumnThatATextFieldCannotHold(String type, String cause) throws IOException {
    List<RowPiece> file = write(OrcFile.Version.V_0_12, type, 0, column -> {});
    WritePlan plan = plan("X");

    assertThatThrownBy(
            () -> {
              try (RowSource rows = file.get(0).open()) {
                new RecordEncoder(plan, rows.schema());
              }
            })
        .hasMessageContaining(cause);
  }

  static Stream<Arguments> typesThatCobolLacks() {
    return Stream.of(
        Arguments.of("struct<a:binary>", "a holds bytes"),
        Arguments.of("struct<a:array<array<int>>>", "a is a list of lists"),
        Arguments.of("struct<a:".repeat(38) + "int" + ">".repeat(38), "nested more deeply"));
  }

  @ParameterizedTest
  @MethodSource("typesThatCobolLacks")
  void generatesNoCopybookForATypeThatCobolLacks(String type, String cause) throws IOException {
    List<RowPiece> file = write(OrcFile.Version.V_0_12, type, 0, column -> {});

    assertThatThrownBy(() -> GeneratedCopybook.of("rows", file, CodePage.IBM037))
        .hasMessageContaining(cause);
  }

  @Test
  void generatesNoCopybookThatWouldCutANumber() throws IOException {
    List<RowPiece> file = oneDecimal(38, 0, new BigDecimal("9".repeat(32)));

    assertThatThrownBy(() -> GeneratedCopybook.of("rows", file, CodePage.IBM037))
        .hasMessageContaining("a needs 32 digits");
  }

  private static WritePlan plan(String picture) {
    return WritePlan.of(
        Copybook.of("r.cpy", "01 R. 05 a PIC " + picture + "."),
        ReadOptions.DEFAULTS,
        WriteOptions.DEFAULTS);
  }

  /** The writer checks no value of 38 digits, so it writes that type, and the footer is changed. */
  private List<RowPiece> oneDecimal(int precision, int scale, BigDecimal value) throws IOException {
    List<RowPiece> file =
        write(
            OrcFile.Version.V_0_12,
            "struct<a:decimal(38," + scale + ")>",
            1,
            column -> ((DecimalColumnVector) column).vector[0].set(HiveDecimal.create(value)));
    patch("080e282630", "080e28%02x30".formatted(precision));
    return file;
  }

  private void patch(String old, String replacement) throws IOException {
    Path path = folder.resolve("rows.orc");
    String hex = HexFormat.of().formatHex(Files.readAllBytes(path));
    assertThat(hex).containsOnlyOnce(old);
    Files.write(path, HexFormat.of().parseHex(hex.replace(old, replacement)));
  }

  private List<RowPiece> write(
      OrcFile.Version version, String type, int rows, Consumer<ColumnVector> fill)
      throws IOException {
    TypeDescription schema = TypeDescription.fromString(type);
    VectorizedRowBatch batch = schema.createRowBatch();
    fill.accept(batch.cols[0]);
    batch.size = rows;
    Path path = folder.resolve("rows.orc");
    RawLocalFileSystem disk =
        new RawLocalFileSystem() {
          @Override
          public FSDataOutputStream create(
              org.apache.hadoop.fs.Path unused,
              boolean overwrite,
              int buffer,
              short replication,
              long block)
              throws IOException {
            return new FSDataOutputStream(Files.newOutputStream(path), null);
          }
        };
    try (Writer out =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path("rows"),
            OrcFile.writerOptions(new Configuration(false))
                .fileSystem(disk)
                .setSchema(schema)
                .version(version)
                .compress(CompressionKind.NONE))) {
      out.addRowBatch(batch);
    }
    return new RowFile("rows.orc", new FileEntry(path.toString(), Files.size(path)), Opener.FILES)
        .pieces(new CsvForm(CodePage.UTF8, CsvForm.Header.FIND, List.of()), 300);
  }

  private static List<String> read(List<RowPiece> file) throws IOException {
    List<String> read = new ArrayList<>();
    try (RowSource rows = file.get(0).open()) {
      ColumnType type = ColumnType.struct(rows.schema().columns());
      for (StructColumn batch = rows.next(); batch != null; batch = rows.next()) {
        for (int row = 0; row < batch.size(); row++) {
          read.add(CellText.of(type, batch, row));
        }
      }
    }
    return read;
  }
}
