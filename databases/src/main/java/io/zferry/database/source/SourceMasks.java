package io.zferry.database.source;

import io.zferry.error.ZferryException;
import io.zferry.layout.Mask;
import io.zferry.layout.Name;
import io.zferry.masking.ColumnMasks;
import io.zferry.masking.FieldMasker;
import io.zferry.masking.Masked;
import io.zferry.options.ReadOption;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/** The masks of one source's columns. */
public record SourceMasks(ColumnMasks rules, Masked done) implements Serializable {
  /** Refuses a mask that does not suit its column. */
  public static SourceMasks of(ColumnMasks rules, Relation relation) {
    SourceMasks masks = new SourceMasks(rules, rules.done(tableOf(relation), namesOf(relation)));
    for (SourceColumn column : relation.columns()) {
      Mask mask = masks.of(column);
      if (mask != Mask.NONE && mask != Mask.TOKEN && relation.key().contains(column)) {
        throw ZferryException.setup(
            "%s is part of the key of %s, and only a token still tells rows apart. Use %s, or choose another %s.",
            column.name(),
            relation.name(),
            ReadOption.MASK.with(column.name() + "=token"),
            ReadOption.KEY);
      }
      if (mask.replaces()) {
        FieldMasker.check(
            nameOf(column),
            column.typeName(),
            mask,
            positions(column),
            column.type().isExactNumber() ? column.scale() : 0);
      }
    }
    return masks;
  }

  /** Refuses a rule that names no column of these sources. */
  public static void requireEachUsed(ColumnMasks rules, List<Relation> relations) {
    rules.requireEachNamesAny(
        relations.stream().collect(Collectors.toMap(SourceMasks::tableOf, SourceMasks::namesOf)));
  }

  private static String tableOf(Relation relation) {
    return relation.table() == null ? "" : relation.table().name();
  }

  private static List<String> namesOf(Relation relation) {
    return relation.columns().stream().map(SourceColumn::name).toList();
  }

  static Name nameOf(SourceColumn column) {
    return new Name(column.name(), column.name(), column.name());
  }

  private static int positions(SourceColumn column) {
    return switch (column.family()) {
      case TEXT, SPELT, INTEGER, DECIMAL ->
          column.length() > 0 ? column.length() : Integer.MAX_VALUE;
      default -> 0;
    };
  }

  public Mask of(SourceColumn column) {
    return done.of(column.name());
  }

  /** Whether a value of the column must stay out of plans, positions and messages. */
  public boolean hides(SourceColumn column) {
    return of(column) != Mask.NONE;
  }
}
