package io.zferry.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.batch.BatchWriter;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each format is run in a class loader of its own, which notes all that it is asked for. */
class StartUpTest {
  @ParameterizedTest
  @EnumSource(names = {"JSONL", "CSV"})
  void textFormatsLoadNoColumnarLibrary(FileFormat format) throws Exception {
    assertThat(classesLoadedBy(format))
        .contains(BatchWriter.class.getName())
        .noneMatch(name -> name.matches("org\\.apache\\..*|com\\.github\\.luben\\..*"));
  }

  @ParameterizedTest
  @EnumSource(names = {"ORC", "PARQUET"})
  void columnarFormatsStartNothingOfHadoop(FileFormat format) throws Exception {
    assertThat(classesLoadedBy(format))
        .contains(BatchWriter.class.getName())
        .noneMatch(
            name -> name.matches("org\\.apache\\.hadoop\\.(shaded|security|conf|util\\.Shell).*"));
  }

  private static Set<String> classesLoadedBy(FileFormat format) throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    Set<String> loaded = new HashSet<>();
    try (URLClassLoader loader =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            loaded.add(name);
            return super.findClass(name);
          }
        }) {
      loader
          .loadClass(OneRow.class.getName())
          .getMethod("write", String.class)
          .invoke(null, format.name());
    }
    return loaded;
  }

  public static final class OneRow {
    public static void write(String format) throws IOException {
      TableSchema schema = FormatTester.table(ColumnType.TEXT);
      try (BatchWriter writer =
          FileFormat.valueOf(format).open(schema, OutputStream.nullOutputStream())) {
        writer.write(Batches.of(schema, List.of(List.of("text"))));
      }
    }
  }
}
