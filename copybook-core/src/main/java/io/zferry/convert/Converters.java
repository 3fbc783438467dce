package io.zferry.convert;

import io.zferry.batch.Column;
import io.zferry.batch.Flattener;
import io.zferry.batch.ListColumn;
import io.zferry.batch.StructColumn;
import io.zferry.error.ZferryException;
import io.zferry.options.WriteOptions;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Matches the columns of a source with those of a layout, and converts their values exactly. */
public final class Converters {
  /** What a source calls the one member of an item, in a list of plain values. */
  public static final String ITEM = "";

  /** The type of numbers that no decimal column holds: text with a point, whatever the options. */
  public static final ColumnType NUMBER_TEXT =
      new ColumnType(ColumnType.Kind.TEXT, ColumnType.MAX_PRECISION + 1, 0, List.of(), 0);

  private final WriteOptions options;

  private Converters(WriteOptions options) {
    this.options = options;
  }

  /**
   * The converter of whole batches. Flat columns are taken for nested ones as --flatten names them.
   */
  public static Converter of(TableSchema source, TableSchema target, WriteOptions options) {
    Converters converters = new Converters(options);
    if (!converters.isFlatForm(source.columns(), target.columns())) {
      return converters.struct(source.columns(), target.columns(), "");
    }
    Converter flat = converters.struct(source.columns(), Flattener.schema(target).columns(), "");
    return (batch, errors) -> Unflattener.batch(target, (StructColumn) flat.convert(batch, errors));
  }

  /** A source's list of any items. Those that are no structs become structs of one member. */
  public static ColumnType listOf(ColumnType item) {
    return ColumnType.list(
        item.kind() == ColumnType.Kind.STRUCT
            ? item.fields()
            : List.of(new ColumnSpec(ITEM, item, "")),
        0);
  }

  /** Letter case does not tell two names apart, nor do -, _ and a space. */
  public static String fold(String name) {
    return ColumnNames.sanitize(name.strip()).toUpperCase(Locale.ROOT);
  }

  private boolean isFlatForm(List<ColumnSpec> source, List<ColumnSpec> target) {
    List<ColumnSpec> nested = target.stream().filter(column -> column.type().isNested()).toList();
    if (nested.isEmpty() || source.stream().anyMatch(column -> column.type().isNested())) {
      return false;
    }
    Set<String> names =
        source.stream().map(column -> fold(column.name())).collect(Collectors.toSet());
    return !nested.stream().allMatch(column -> names.contains(fold(column.name())));
  }

  private Converter struct(List<ColumnSpec> source, List<ColumnSpec> target, String path) {
    boolean plainItems = source.size() == 1 && source.get(0).name().equals(ITEM);
    int[] matches =
        options.byPosition() || plainItems
            ? ColumnMatch.byPosition(source, target, path)
            : ColumnMatch.byName(source, target, path);
    List<Converter> members =
        IntStream.range(0, matches.length)
            .mapToObj(i -> column(source.get(matches[i]).type(), target.get(i), path))
            .toList();
    return (column, errors) -> {
      StructColumn present = ((StructColumn) column).present();
      ConversionErrors ofPresent =
          column.nullCount() == 0
              ? errors
              : (rank, field, picture, reason) ->
                  errors.refuse(rowOf(column, rank), field, picture, reason);
      List<Column> fields = new ArrayList<>(matches.length);
      for (int i = 0; i < matches.length; i++) {
        fields.add(members.get(i).convert(present.fields().get(matches[i]), ofPresent));
      }
      return new StructColumn(fields, present.size()).spread(column.nulls(), column.size());
    };
  }

  /** The row that has this place among those that are not NULL. */
  private static int rowOf(Column column, int rank) {
    return IntStream.range(0, column.size())
        .filter(row -> !column.isNull(row))
        .skip(rank)
        .findFirst()
        .orElseThrow();
  }

  private Converter column(ColumnType source, ColumnSpec target, String parent) {
    String path = parent + target.name();
    ColumnType type = target.type();
    if (!source.isNested() && type.isNested()) {
      JsonCells cells = new JsonCells(source, type, path);
      Converter members =
          new Converters(WriteOptions.DEFAULTS.withRounding(options.rounding()))
              .column(cells.type(), target, parent);
      return (column, errors) -> members.convert(cells.convert(column, errors), errors);
    }
    boolean bytesAsValue = source.kind() == ColumnType.Kind.BYTES && type.kind() != source.kind();
    if (bytesAsValue || source.isNested() && source.kind() != type.kind()) {
      throw ZferryException.setup(
          "the column %s is %s, but the copybook expects %s: %s",
          path, word(source), word(type), target.description());
    }
    if (type.kind() == ColumnType.Kind.LIST) {
      return list(struct(source.fields(), type.fields(), path + "."));
    }
    return type.isNested()
        ? struct(source.fields(), type.fields(), path + ".")
        : new ValueConverter(source, target, path, options);
  }

  private static Converter list(Converter items) {
    return (column, errors) -> {
      ListColumn list = (ListColumn) column;
      ConversionErrors ofItems =
          (item, field, picture, reason) -> errors.refuse(list.rowOf(item), field, picture, reason);
      return new ListColumn(
          list.offsets(), (StructColumn) items.convert(list.items(), ofItems), list.size());
    };
  }

  private static String word(ColumnType type) {
    return switch (type.kind()) {
      case STRUCT -> "a group";
      case LIST -> "a list";
      case BYTES -> "bytes";
      default -> "a single value";
    };
  }
}
