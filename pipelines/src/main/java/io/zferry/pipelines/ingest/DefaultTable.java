package io.zferry.pipelines.ingest;

import io.zferry.files.FileStores;
import io.zferry.schema.ColumnNames;
import java.util.Optional;

/** Names a table after its file, without the usual endings: PROD.ORDERS.dat gives PROD_ORDERS. */
public final class DefaultTable {
  private DefaultTable() {}

  /** Empty where the file's name has no letter or digit. */
  public static Optional<String> of(String path) {
    String plain =
        FileStores.nameOf(path)
            .replaceFirst(
                "(?i)(\\.(dat|data|bin|txt|ebc|ebcdic|raw|seq|vb|fb|rdw|jsonl|\\*))?(\\.gz)?$", "")
            .replaceAll("[^\\p{L}\\p{N}_]+", "_")
            .replaceAll("^_+|_+$", "");
    return plain.isEmpty() ? Optional.empty() : Optional.of(ColumnNames.sanitize(plain));
  }
}
