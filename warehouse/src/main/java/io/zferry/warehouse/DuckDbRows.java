package io.zferry.warehouse;

import io.zferry.files.FileEntry;
import io.zferry.files.ScratchFolder;
import io.zferry.input.CsvForm;
import io.zferry.input.RowFile;
import io.zferry.layout.CodePage;
import io.zferry.read.Opener;
import io.zferry.rows.RowSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A query's rows, by way of a scratch Parquet file. The driver's streamed results can end at an
 * error as if they were whole, and COPY cannot.
 */
final class DuckDbRows {
  private static final int BATCH_ROWS = 1024;

  private DuckDbRows() {}

  static RowSet of(DuckDbSession session, String name, String sql)
      throws SQLException, IOException {
    String query =
        "(\n" + sql.strip().replaceFirst("(?:;\\s*+(?:--[^\\n']*+\\s*+)*+)++$", "") + "\n)";
    // Parquet has no 128-bit integer, and DuckDB would write a sum of integers as a double.
    String casts =
        session
            .rows("SELECT column_name, column_type FROM (DESCRIBE SELECT * FROM " + query + ")")
            .stream()
            .map(
                column -> {
                  String quoted = SqlNames.quoted(column.get(0));
                  String exact =
                      column.get(1).replaceAll("\\b(U?HUGEINT|BIGNUM)\\b", "DECIMAL(38, 0)");
                  return exact.equals(column.get(1))
                      ? quoted
                      : "CAST(" + quoted + " AS " + exact + ") AS " + quoted;
                })
            .collect(Collectors.joining(", "));
    ScratchFolder folder = ScratchFolder.temporary();
    Path file = Path.of(folder.path(), "rows.parquet");
    try {
      session.execute(
          "COPY (SELECT "
              + casts
              + " FROM "
              + query
              + ") TO "
              + DuckDbSession.literal(file.toString())
              + " (FORMAT parquet)");
      return new RowSet(
          new RowFile(name, new FileEntry(file.toString(), Files.size(file)), Opener.FILES)
              .pieces(new CsvForm(CodePage.UTF8, CsvForm.Header.FIRST, List.of()), BATCH_ROWS),
          null,
          folder);
    } catch (SQLException | IOException | RuntimeException failed) {
      folder.close();
      throw failed;
    }
  }
}
