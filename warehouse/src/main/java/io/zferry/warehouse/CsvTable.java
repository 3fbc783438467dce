package io.zferry.warehouse;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.input.CsvForm;
import io.zferry.input.CsvRows;
import io.zferry.options.DecimalMark;
import io.zferry.read.Archive;
import io.zferry.read.Dataset;
import io.zferry.read.Opener;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file as a table of one query.
 *
 * @param mark null where the file's delimiter and values must show it
 * @param textColumns columns that stay text whatever they hold, in lower case
 */
public record CsvTable(
    String name, String path, CsvForm form, @Nullable DecimalMark mark, Set<String> textColumns) {
  public CsvRows open() throws IOException {
    FileEntry file =
        FileStores.match(path).stream()
            .filter(found -> found.path().equals(path))
            .findFirst()
            .orElseThrow(() -> ZferryException.setup("there is no CSV file %s", path));
    return CsvRows.open(
        path, Archive.refusing(path, Dataset.of(file, Opener.FILES).open(0, Opener.FILES)), form);
  }
}
