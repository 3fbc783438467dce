package io.zferry.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.layout.CodePage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowFileTest {
  @ParameterizedTest
  @ValueSource(strings = {"rows.orc", "rows.parquet"})
  void aFailedReadMayBeRetriedAndIsNotCalledBadData(String name) {

    RowFile file =
        new RowFile(
            name,
            new FileEntry(name, 100_000),
            (path, position) -> {
              // The start of the file can be read, but its footer cannot.
              if (position > 0) {
                throw new IOException("Connection reset");
              }
              return new ByteArrayInputStream(new byte[100_000]);
            });

    assertThatThrownBy(
            () -> file.pieces(new CsvForm(CodePage.UTF8, CsvForm.Header.FIND, List.of()), 10))
        .hasMessageContaining("Connection reset")
        .isInstanceOfSatisfying(
            ZferryException.class, failed -> assertThat(failed.failure().isRetryable()).isTrue());
  }

  @ParameterizedTest
  @ValueSource(strings = {"rows.orc", "rows.parquet"})
  void aColumnarFileOfUnknownSizeIsRefused(String name) {
    RowFile file =
        new RowFile(
            name,
            new FileEntry(name, FileEntry.UNKNOWN_SIZE),
            (path, position) -> new ByteArrayInputStream(new byte[9]));

    assertThatThrownBy(
            () -> file.pieces(new CsvForm(CodePage.UTF8, CsvForm.Header.FIND, List.of()), 10))
        .hasMessageContainingAll(name, "Content-Encoding: gzip");
  }
}
