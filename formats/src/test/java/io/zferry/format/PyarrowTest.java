package io.zferry.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@link FormatTester} uses pyarrow if it is there. This test shows whether it was. */
class PyarrowTest {
  @ParameterizedTest
  @EnumSource(names = {"ORC", "PARQUET"})
  void pyarrowTellsNullListsEmptyListsAndNullMembersApart(FileFormat format, @TempDir Path folder)
      throws IOException {
    assumeTrue(
        Pyarrow.isInstalled() || System.getenv("ZFERRY_TEST_PYTHON") != null, "pyarrow is missing");
    TableSchema schema =
        FormatTester.table(
            ColumnType.list(List.of(FormatTester.field("n", ColumnType.INTEGER)), 2));
    List<?> rows =
        FormatTester.rowsOf(
            Arrays.asList(null, List.of(), FormatTester.rowsOf(Arrays.asList(null, 7L))));

    Path file = new FormatTester(folder).write(format, schema, rows);

    assertThat(Pyarrow.read(schema, file)).isEqualTo(rows);
  }
}
