package io.zferry.benchmarks.workload;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of dataset that are timed. They are RECFM=FB in code page 037 unless they say so. */
public enum Workload {
  /** Mostly text: a card ledger. */
  LEDGER(Layouts::ledger),
  /** 203 fields, mostly packed decimal: an insurance master file. */
  POLICY(Layouts::policy),
  /** RECFM=V, short records that end in an OCCURS DEPENDING ON table. */
  ORDERS(Layouts::orders),
  /** 3,000 fields of every storage and size. */
  WIDE(Layouts::wide),
  /** Meter readings of 20 bytes. */
  TINY(Layouts::tiny),
  /** Packed and zoned numbers of 31 digits. */
  DECIMALS(Layouts::decimals),
  /** Names and free text with accents, in code page 1141. */
  ACCENTED(Layouts::accented),
  /** Names and free text that mix single and double bytes, in code page 930. */
  JAPANESE(Layouts::japanese),
  /** 30 record types that redefine one another. */
  TYPES(() -> Layouts.types(Layouts.TYPES)),
  /** RECFM=V, with fixed and variable tables up to three deep. */
  NESTED(Layouts::nested),
  /** The ledger, with an invalid number in one record of twenty. */
  REJECTS(Layouts::ledger),
  /** The ledger, in 2,000 files. */
  FILES(Layouts::ledger),
  /** Payment instructions: 60 fields, nearly all text and zoned, many of them seldom used. */
  PAYMENTS(Layouts::payments),
  /** An account's 36 months of history in a fixed table, mostly binary. */
  HISTORY(Layouts::history),
  /** RECFM=V, case notes: a few keys and up to twelve lines of free text. */
  NOTES(Layouts::notes),
  /** 1,000 fields of every storage and size. */
  BROAD(Layouts::broad),
  /** 300 record types that redefine one another. */
  VARIANTS(() -> Layouts.types(Layouts.VARIANTS));

  private final Supplier<List<DrawnItem>> layout;
  private @Nullable List<DrawnItem> items;

  Workload(Supplier<List<DrawnItem>> layout) {
    this.layout = layout;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isVariable() {
    return this == ORDERS || this == NESTED || this == NOTES;
  }

  /** The longest record, with its RDW if it has one. */
  public int lrecl() {
    return DrawnItem.length(items()) + (isVariable() ? Records.DESCRIPTOR_BYTES : 0);
  }

  /** The names of the columns that hold text. */
  public Set<String> textColumns() {
    return items().stream()
        .flatMap(DrawnItem::fields)
        .filter(DrawnText.class::isInstance)
        .map(DrawnField::column)
        .collect(Collectors.toSet());
  }

  public String codePage() {
    return switch (this) {
      case ACCENTED -> "1141";
      case JAPANESE -> "930";
      default -> "037";
    };
  }

  /** The field that tells the record types apart, where there are any. */
  public String selector() {
    return Layouts.SELECTOR;
  }

  /** Each record type's overlay, by the value of the selector. */
  public Map<Integer, String> overlays() {
    Map<Integer, String> overlays = new TreeMap<>();
    IntStream.rangeClosed(
            1, this == TYPES ? Layouts.TYPES : this == VARIANTS ? Layouts.VARIANTS : 0)
        .forEach(number -> overlays.put(number, DrawnTypes.name(number)));
    return overlays;
  }

  public String copybook() {
    return Stream.concat(
            Stream.of("01  " + name() + "-RECORD."),
            items().stream().flatMap(item -> item.entries(1)))
        .collect(Collectors.joining("\n"))
        .indent(7);
  }

  /** The options file that zferry needs, which is empty for most. */
  String options() {
    return switch (this) {
      case ACCENTED, JAPANESE -> "encoding: " + codePage() + "\n";
      case REJECTS -> "max-rejects: 10%\n";
      case TYPES, VARIANTS ->
          overlays().entrySet().stream()
              .map(rule -> "  - " + selector() + "=" + rule.getKey() + ":" + rule.getValue() + "\n")
              .collect(Collectors.joining("", "when:\n", ""));
      default -> "";
    };
  }

  /** Made once, since the pools of text take a while. */
  synchronized List<DrawnItem> items() {
    if (items == null) {
      items = layout.get();
    }
    return items;
  }

  int files() {
    return this == FILES ? 2000 : 1;
  }

  double spoiledShare() {
    return this == REJECTS ? 0.05 : 0;
  }
}
