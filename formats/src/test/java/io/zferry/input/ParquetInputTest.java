package io.zferry.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.batch.StructColumn;
import io.zferry.files.FileEntry;
import io.zferry.layout.CodePage;
import io.zferry.read.Opener;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSource;
import io.zferry.schema.ColumnType;
import io.zferry.text.CellText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DuckDB and parquet-java write the files. */
class ParquetInputTest {
  private static final String ROWS =
      """
      SELECT n, (n % 7)::INT few, IF(n % 3 = 0, NULL, 'é' || n) AS text, IF(n % 11 = 0, NULL, 'k' || n % 5) code,
        NULL::INT AS never, n % 2 = 0 even, (n * -1234567890123456789::HUGEINT * 1000)::DECIMAL(38, 0) wide,
        18446744073709551615::UBIGINT - n::UBIGINT unsigned, DATE '1960-01-01' + n::INT AS day, n + 0.5::DOUBLE rate,
        IF(n % 5 = 0, NULL, {'a': IF(n % 2 = 0, NULL, n), 'b': [{'c': i} FOR i IN range(n % 3)]}) nested,
        IF(n % 13 = 0, NULL, [{'d': [{'e': IF(j = 1, NULL, 'x' || j)} FOR j IN range(i % 4)], 'f': i}
          FOR i IN range(IF(n = 77, 3000, n % 6))]) lists
      FROM range(5000) t(n)""";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"V1, snappy, 1024", "V2, zstd, 7", "V1, uncompressed, 1"})
  void readsNestedColumnsInEachEncodingAndAcrossRowGroups(
      String version, String codec, int batchRows) throws IOException, SQLException {
    Path file = folder.resolve("rows.parquet");
    List<String> expected = new ArrayList<>();
    try (Connection duck =
            DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
        Statement sql = duck.createStatement()) {
      sql.execute(
          "COPY ("
              + ROWS
              + ") TO '"
              + file
              + "' (ROW_GROUP_SIZE 2048, PARQUET_VERSION "
              + version
              + ", COMPRESSION "
              + codec
              + ")");
      try (ResultSet rows =
          sql.executeQuery(
              "SELECT to_json(r) FROM (SELECT * REPLACE (wide::HUGEINT::VARCHAR::JSON AS wide) FROM ("
                  + ROWS
                  + ")) r")) {
        while (rows.next()) {
          expected.add(rows.getString(1));
        }
      }
    }
    assertThat(read(file, batchRows)).isEqualTo(expected);
  }

  @Test
  void readsListsOfTwoLevelsAndRepeatedFields() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            """
      message old {
        optional group plain (LIST) { repeated int32 array; }
        optional group single (LIST) { repeated group array { required int32 a; } }
        repeated group bare { optional int32 b; repeated int32 c; }
      }""");
    Group row = new SimpleGroup(schema);
    row.addGroup("plain").append("array", 1).append("array", 2);
    row.addGroup("single").addGroup("array").append("a", 3);
    row.addGroup("bare").append("c", 4).append("c", 5);
    row.addGroup("bare").append("b", 6);
    Path file = folder.resolve("old.parquet");
    try (ParquetWriter<Group> out =
        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(schema).build()) {
      out.write(new SimpleGroup(schema));
      out.write(row);
    }

    assertThat(read(file, 7))
        .map(json -> json.replace("\"", ""))
        .containsExactly(
            "{plain:null,single:null,bare:[]}",
            "{plain:[{:1},{:2}],single:[{a:3}],bare:[{b:null,c:[{:4},{:5}]},{b:6,c:[]}]}");
  }

  private static List<String> read(Path file, int batchRows) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Opener opener =
        (path, position) -> new ByteArrayInputStream(bytes, (int) position, bytes.length);
    List<String> read = new ArrayList<>();
    for (RowPiece piece :
        new RowFile("rows", new FileEntry("rows", bytes.length), opener)
            .pieces(new CsvForm(CodePage.UTF8, CsvForm.Header.FIRST, List.of()), batchRows)) {
      try (RowSource rows = piece.open()) {
        ColumnType type = ColumnType.struct(rows.schema().columns());
        for (StructColumn batch = rows.next(); batch != null; batch = rows.next()) {
          for (int row = 0; row < batch.size(); row++) {
            read.add(CellText.of(type, batch, row));
          }
        }
      }
    }
    return read;
  }

  @Test
  void refusesAMap() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { optional group tags (MAP) { repeated group key_value { required int32 key; optional int32 value; } } }");
    Path file = folder.resolve("map.parquet");
    try (ParquetWriter<Group> out =
        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(schema).build()) {
      out.write(new SimpleGroup(schema));
    }

    assertThatThrownBy(() -> read(file, 7))
        .hasMessageContaining("the column tags has the type MAP");
  }
}
