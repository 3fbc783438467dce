package io.zferry.encode;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.Flattener;
import io.zferry.batch.StructColumn;
import io.zferry.format.FileFormat;
import io.zferry.schema.TableSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RandomLayoutsTest {
  private static final int LAYOUTS = 120;
  private static final int ROWS = 20;

  @Test
  void writesTheSameBytesFromEveryFormatNestedOrFlat() throws IOException {
    int flatRejects = 0;
    for (int seed = 0; seed < LAYOUTS; seed++) {
      RandomLayout layout = new RandomLayout(new Random(seed));
      WritePlan plan =
          Exported.plan(layout.entries.toString(), layout.settings.toArray(String[]::new));
      List<String> rows = new ArrayList<>();
      List<String> records = new ArrayList<>();
      for (int row = 0; row < ROWS; row++) {
        StringBuilder hex = new StringBuilder();
        rows.add(layout.draw(hex));
        records.add(hex.toString());
      }
      Exported exported = Exported.of(plan, String.join("\n", rows));
      assertThat(exported.lines()).as("seed %d:%n%s", seed, layout.entries).isEqualTo(records);

      TableSchema schema = plan.layout().schema();
      StructColumn decoded = exported.decoded(plan);
      for (FileFormat format : List.of(FileFormat.ORC, FileFormat.PARQUET, FileFormat.JSONL)) {
        assertThat(through(format, plan, schema, decoded))
            .as("seed %d, %s", seed, format)
            .isEqualTo(records);
      }
      // Flat columns cannot tell a last occurrence of NULLs from none, so its counter disagrees.
      List<String> flat =
          through(FileFormat.ORC, plan, Flattener.schema(schema), Flattener.batch(schema, decoded));
      List<String> kept = new ArrayList<>(records);
      for (int row = ROWS; row > 0; row--) {
        String counterReject = "row " + row + ": .* has \\d items\\.";
        if (flat.removeIf(line -> line.matches(counterReject))) {
          kept.remove(row - 1);
          flatRejects++;
        }
      }
      assertThat(flat).as("seed %d, flat", seed).isEqualTo(kept);
    }
    assertThat(flatRejects).isLessThan(LAYOUTS * ROWS / 50);
  }

  private static List<String> through(
      FileFormat format, WritePlan plan, TableSchema schema, StructColumn rows) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (BatchWriter writer = format.open(schema, file)) {
      writer.write(rows);
    }
    return new ArrayList<>(Exported.of(plan, "rows", file.toByteArray()).lines());
  }
}
