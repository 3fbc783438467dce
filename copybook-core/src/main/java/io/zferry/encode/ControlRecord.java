package io.zferry.encode;

import static io.zferry.error.OptionRef.option;

import io.zferry.batch.Column;
import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.StructColumn;
import io.zferry.convert.Converters;
import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.layout.Table;
import io.zferry.options.Assignment;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A header or trailer. It is encoded as one row of a layout in which only its figures and the
 * fields that the user gave a value have columns, so the others are blank and its selector is set.
 */
public final class ControlRecord {
  private final WritePlan plan;
  private final boolean header;
  private final WrittenTotals totals;
  private final List<ColumnSpec> columns = new ArrayList<>();
  private final List<Column> values = new ArrayList<>();
  private final Set<Assignment> used = new HashSet<>();
  private final ByteArrayOutputStream framed = new ByteArrayOutputStream();

  private ControlRecord(WritePlan plan, boolean header, WrittenTotals totals) {
    this.plan = plan;
    this.header = header;
    this.totals = totals;
    Layout layout = (header ? plan.dataset().header() : plan.dataset().trailer()).layout();
    if (layout != null) {
      encode(new Layout(layout.name(), narrowed(layout.items(), false)));
    }
  }

  /** The header with its framing, or no bytes where the dataset has none. */
  public static byte[] header(WritePlan plan, WrittenTotals totals) {
    return new ControlRecord(plan, true, totals).framed.toByteArray();
  }

  public static byte[] trailer(WritePlan plan, WrittenTotals totals) {
    return new ControlRecord(plan, false, totals).framed.toByteArray();
  }

  /** Refuses, before there are any rows, what could not be written after them. */
  static void check(WritePlan plan) {
    for (DatasetLayout.Control control :
        List.of(plan.dataset().header(), plan.dataset().trailer())) {
      if (control.records() > 0 && control.layout() == null) {
        throw ZferryException.setup(
            "a header or trailer that is given as a count cannot be written, because it has no layout. Name its overlay, or give 0 to write none");
      }
    }
    Set<Assignment> header = new ControlRecord(plan, true, WrittenTotals.NONE).used;
    Set<Assignment> trailer = new ControlRecord(plan, false, WrittenTotals.NONE).used;
    for (Assignment value : plan.controlValues()) {
      if (!header.contains(value) && !trailer.contains(value)) {
        throw refusal(value, "no header or trailer has such a field outside a table");
      }
    }
  }

  private static ZferryException refusal(Assignment value, String reason) {
    return ZferryException.setup("%s: %s", option("control-value", value.name()), reason);
  }

  private List<Item> narrowed(List<Item> items, boolean inTable) {
    return items.stream().map(item -> narrowed(item, inTable)).toList();
  }

  private Item narrowed(Item item, boolean inTable) {
    if (item instanceof Field field) {
      String value = inTable ? null : valueOf(field);
      return new Field(
          named(field.name(), value == null ? null : column(value)),
          field.offset(),
          field.length(),
          field.storage(),
          field.type(),
          field.picture(),
          null);
    } else if (item instanceof Table table) {
      return new Table(
          named(table.name(), null),
          table.offset(),
          table.stride(),
          table.min(),
          table.max(),
          table.counter(),
          narrowed(table.items(), true));
    }
    List<Item> inner = narrowed(item.items(), inTable);
    return item instanceof Group group
        ? new Group(named(group.name(), null), item.offset(), item.length(), inner)
        : ((Overlays) item).with(inner, ((Overlays) item).rules());
  }

  private static Name named(Name name, @Nullable String column) {
    return new Name(name.cobol(), name.path(), column);
  }

  private String column(String value) {
    ColumnBuilder text = new ColumnBuilder(ColumnType.TEXT);
    text.addText(value);
    values.add(text.build());
    columns.add(new ColumnSpec("value" + values.size(), ColumnType.TEXT, ""));
    return "value" + values.size();
  }

  private @Nullable String valueOf(Field field) {
    String found = figure(field);
    for (Assignment value : plan.controlValues()) {
      if (isNamed(field, value.name())) {
        if (found != null) {
          throw refusal(value, field.name().path() + " has a value already");
        } else if (!used.add(value)) {
          throw refusal(
              value, "two fields have this name. Qualify it, as in " + field.name().path());
        }
        found = value.value();
      }
    }
    return found;
  }

  private static boolean isNamed(Field field, String name) {
    List<String> path = folded(field.name().path());
    List<String> given = folded(name);
    return path.containsAll(given) && path.get(path.size() - 1).equals(given.get(given.size() - 1));
  }

  private static List<String> folded(String path) {
    return Arrays.stream(path.split("\\.", -1)).map(Converters::fold).toList();
  }

  private @Nullable String figure(Field field) {
    DatasetLayout dataset = plan.dataset();
    for (int index = 0; index < dataset.checks().size(); index++) {
      DatasetLayout.Check check = dataset.checks().get(index);
      if (check.inHeader() == header
          && check.fields().size() == 1
          && Writers.key(check.field()).equals(Writers.key(field))) {
        int controls = dataset.header().records() + dataset.trailer().records();
        return check instanceof DatasetLayout.CountCheck count
            ? Long.toString(totals.records() + (count.countsControls() ? controls : 0))
            : totals.sums().getOrDefault(index, BigDecimal.ZERO).toPlainString();
      }
    }
    return null;
  }

  private void encode(Layout layout) {
    WritePlan own = plan.forControl(layout);
    try (RecordOutput out = new RecordOutput(own, framed)) {
      new RecordEncoder(own, new TableSchema(columns))
          .encode(
              new StructColumn(values, 1),
              0,
              out,
              reject -> {
                throw ZferryException.data(
                    "the %s cannot be written: %s",
                    (header ? "header" : "trailer"), reject.fault());
              });
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
