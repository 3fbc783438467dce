package io.zferry.pipelines.ingest;

import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.read.ReadPlan;
import io.zferry.run.stats.Reading;
import io.zferry.run.stats.Reading.Entry;
import io.zferry.run.stats.Reading.RecordLayout;
import io.zferry.schema.ColumnSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes a layout for people: in the sidecar, and in {@code zferry layout}. */
public final class LayoutDescriber {
  private LayoutDescriber() {}

  public static Reading of(String copybook, ReadPlan plan) {
    List<String> options =
        plan.options().settings().stream()
            .map(setting -> "--" + setting.name() + "=" + setting.value())
            .toList();
    return new Reading(copybook, plan.options().encoding().name(), options, records(plan.layout()));
  }

  public static List<RecordLayout> records(DatasetLayout dataset) {
    return dataset.tables().stream()
        .map(
            layout ->
                new RecordLayout(layout.name(), layout.length(), entries(layout.items(), null)))
        .toList();
  }

  private static List<Entry> entries(List<Item> items, @Nullable String redefines) {
    List<Entry> entries = new ArrayList<>();
    for (Item item : items) {
      if (item instanceof Field field) {
        entries.add(entry(item, field.name(), redefines));
      } else if (item instanceof Group group) {
        entries.add(entry(item, group.name(), redefines));
      } else if (item instanceof Table table) {
        entries.add(entry(item, table.name(), redefines));
      } else {
        List<Entry> first = entries(item.items().subList(0, 1), redefines);
        entries.addAll(first);
        entries.addAll(entries(item.items().subList(1, item.items().size()), first.get(0).name()));
      }
    }
    return entries;
  }

  private static Entry entry(Item item, Name name, @Nullable String redefines) {
    List<ColumnSpec> columns = name.column() == null ? List.of() : item.columns();
    return new Entry(
        name.cobol(),
        name.path(),
        item.offset(),
        item.length(),
        item instanceof Field field ? field.picture() : null,
        item instanceof Field field ? family(field.storage()) : null,
        item instanceof Table table ? table.occurs() : null,
        item instanceof Table table ? table.stride() : null,
        redefines,
        columns.isEmpty() ? null : name.column(),
        columns.isEmpty() ? null : columns.get(0).type().label(),
        item instanceof Field ? null : entries(item.items(), null));
  }

  private static Reading.Storage family(Storage storage) {
    if (storage instanceof Storage.Temporal temporal) {
      return family(temporal.digits());
    } else if (storage instanceof Storage.Varying varying) {
      return family(varying.value());
    } else if (storage instanceof Storage.Zoned
        || storage instanceof Storage.Edited
        || storage instanceof Storage.External
        || storage instanceof Storage.FloatText) {
      return Reading.Storage.ZONED;
    } else if (storage instanceof Storage.Packed) {
      return Reading.Storage.PACKED;
    } else if (storage instanceof Storage.Binary) {
      return Reading.Storage.BINARY;
    } else if (storage instanceof Storage.Floating || storage instanceof Storage.DecimalFloat) {
      return Reading.Storage.FLOAT;
    }
    return storage instanceof Storage.Raw ? Reading.Storage.BYTES : Reading.Storage.TEXT;
  }
}
