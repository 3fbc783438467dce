package io.zferry.cli.preview;

import com.google.gson.GsonBuilder;
import io.zferry.cloud.bigquery.BigQuerySchemas;
import io.zferry.pipelines.ingest.LayoutDescriber;
import io.zferry.print.TextTable;
import io.zferry.read.ReadPlan;
import io.zferry.run.stats.Reading.Entry;
import io.zferry.run.stats.Reading.RecordLayout;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;

/** Prints a layout: each item's place, picture and column. */
public final class LayoutPrinter {
  private LayoutPrinter() {}

  /** How it is printed. */
  public enum Format {
    TABLE,
    JSON,
    BIGQUERY
  }

  public static void print(ReadPlan plan, Format format, Writer out) throws IOException {
    List<RecordLayout> records = LayoutDescriber.records(plan.layout());
    switch (format) {
      case BIGQUERY -> {
        for (TableSchema schema : plan.schemas()) {
          out.append(BigQuerySchemas.json(schema).stripTrailing()).append('\n');
        }
      }
      case JSON -> {
        for (RecordLayout record : records) {
          out.append(
                  new GsonBuilder()
                      .setPrettyPrinting()
                      .disableHtmlEscaping()
                      .create()
                      .toJson(record))
              .append('\n');
        }
      }
      case TABLE -> {
        for (RecordLayout record : records) {
          out.append(record.name())
              .append(": ")
              .append(String.valueOf(record.length()))
              .append(" bytes\n");
          TextTable table =
              new TextTable(
                  out, List.of("field", "offset", "length", "declaration", "column", "type"));
          rows(record.fields(), "", table);
          table.finish();
        }
      }
    }
  }

  private static void rows(List<Entry> entries, String indent, TextTable table) {
    for (Entry entry : entries) {
      table.add(
          List.of(
              indent + entry.name(),
              "" + entry.offset(),
              "" + entry.length(),
              entry.declaration(),
              Objects.toString(entry.column(), ""),
              Objects.toString(entry.type(), "")));
      rows(entry.members(), indent + "  ", table);
    }
  }
}
