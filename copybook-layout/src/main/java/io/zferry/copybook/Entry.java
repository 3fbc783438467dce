package io.zferry.copybook;

import io.zferry.error.Message;
import io.zferry.layout.ConditionName;
import io.zferry.layout.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A data description entry. The parser fills in its clauses, and the tree its members. */
final class Entry {
  static final String FILLER = "FILLER";
  static final int STANDALONE = 77;
  static final int CONDITION = 88;

  /**
   * An OCCURS clause.
   *
   * @param counter the DEPENDING ON name and then its qualifiers, or nothing
   */
  record Occurs(int min, int max, List<String> counter) {}

  final SourcePosition place;
  final int level;
  final String name;
  final List<Entry> members = new ArrayList<>();
  final List<ConditionName> conditions = new ArrayList<>();
  String comment = "";

  /** The file whose record it is part of. */
  @Nullable FileDescription file;

  /** What is wrong with an entry of a program, which matters only if its record is chosen. */
  @Nullable SourceError fault;

  @Nullable Picture picture;
  @Nullable CobolUsage usage;
  @Nullable SqlType sqlType;
  Storage.@Nullable Sign sign;
  @Nullable Occurs occurs;
  @Nullable String redefines;
  boolean synchronizes;
  boolean blankWhenZero;
  int byteLength;

  Entry(SourcePosition place, int level, String name) {
    this.place = place;
    this.level = level;
    this.name = name;
  }

  boolean isFiller() {
    return name.equalsIgnoreCase(FILLER);
  }

  /** All that shapes the record, to compare two readings of one entry. */
  String declaration() {
    return "%s %s %s %s %s %s %s %s %s %s"
        .formatted(
            level,
            name,
            picture,
            sqlType == null ? usage : sqlType,
            sign,
            occurs,
            redefines,
            synchronizes,
            blankWhenZero,
            byteLength);
  }

  SourceError error(String problem) {
    return error(Message.plain(problem));
  }

  SourceError error(Message problem) {
    return place.error(Message.of("%s: %s", name, problem));
  }
}
