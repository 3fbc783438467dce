package io.zferry.pli;

import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Limits;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.List;

/** Turns one mapped structure into the items of a layout. */
final class ItemBuilder {
  private static final String FILLER = "FILLER";

  private final Declarations declarations;

  /** The fields so far that are in no array or union, among which REFER finds its counter. */
  private final List<Field> counters = new ArrayList<>();

  private int columns;

  /**
   * Where an item stands: in which struct's names, under which path, and whether in every record
   * once.
   */
  private record Place(ColumnNames names, String path, boolean isPlain) {}

  private ItemBuilder(Declarations declarations) {
    this.declarations = declarations;
  }

  /** The record, whose members are a table's columns unless it is an array. */
  static Item record(Unit structure, Declarations declarations) {
    if (isUnion(structure, declarations)
        && structure.offsets().stream().anyMatch(offset -> offset > 0)) {
      throw structure
          .variable()
          .error(
              "the members of this UNION start at different offsets, so where the record starts is not certain. Declare it UNALIGNED if it is");
    }
    ItemBuilder builder = new ItemBuilder(declarations);
    Place top = new Place(new ColumnNames(), "", true);
    return structure.array() == null
        ? builder.group(structure, 0, builder.name(structure, top, false), top)
        : builder.items(structure, 0, top).get(0);
  }

  private static boolean isUnion(Unit unit, Declarations declarations) {
    return unit.array() == null
        && (unit.variable().has("UNION") || declarations.shapeOf(unit.variable()).has("UNION"));
  }

  private Name name(Unit unit, Place place, boolean hasColumn) {
    Variable variable = unit.variable();
    String own = variable.isFiller() ? FILLER : variable.name.text();
    String path = place.path.isEmpty() ? own : place.path + "." + own;
    if (hasColumn && ++columns > Limits.COLUMNS || path.length() > Limits.NAME_CHARACTERS) {
      throw variable.error(
          "a table may have at most "
              + Limits.COLUMNS
              + " columns, and a name with its structures "
              + Limits.NAME_CHARACTERS
              + " characters");
    }
    return new Name(
        own, path, hasColumn ? place.names.claim(own) : null, variable.name.comment(), List.of());
  }

  private List<Item> items(Unit unit, long at, Place place) {
    Element element = unit.element();
    Unit.Array array = unit.array();
    boolean named = !unit.variable().isFiller();
    if (array != null) {
      return array(unit, array, at, place);
    } else if (element == null) {
      return List.of(group(unit, at, name(unit, place, named), place));
    } else if (!named && (at % Byte.SIZE != 0 || element.bits() % Byte.SIZE != 0)) {
      return List.of();
    }
    Field field = field(unit, element, at, name(unit, place, named));
    if (place.isPlain) {
      counters.add(field);
    }
    return List.of(field);
  }

  private Group group(Unit unit, long at, Name name, Place outer) {
    boolean union = isUnion(unit, declarations);
    Place place =
        new Place(
            name.column() == null ? outer.names : new ColumnNames(),
            unit.variable().isFiller() ? outer.path : name.path(),
            outer.isPlain && !union);
    List<Item> members = new ArrayList<>();
    for (int i = 0; i < unit.parts().size(); i++) {
      Unit part = unit.parts().get(i);
      List<Item> own = items(part, at + unit.offsets().get(i), place);
      members.addAll(
          part.element() != null && part.varies()
              ? varying(part, (Field) own.get(0), members)
              : own);
    }
    int offset = (int) (at / Byte.SIZE);
    int length = bytes(at, unit.length());
    return new Group(
        name,
        offset,
        length,
        union && members.size() > 1
            ? List.of(new Overlays(offset, length, members, List.of(), false))
            : members);
  }

  /** A string with REFER is a VARCHAR without padding, which takes the place of its length. */
  private static List<Item> varying(Unit unit, Field text, List<Item> before) {
    PliToken counter =
        unit.variable().attributes.stream()
            .flatMap(each -> Refer.of(each.arguments()).stream())
            .findFirst()
            .orElseThrow()
            .counter();
    if (before.isEmpty()
        || !(before.get(before.size() - 1) instanceof Field length)
        || !counter.is(length.name().cobol())
        || !(length.storage() instanceof Storage.Binary)
        || length.offset() + Short.BYTES != text.offset()
        || !(text.storage() instanceof Storage.Text || text.storage() instanceof Storage.Graphic)) {
      throw unit.variable()
          .error(
              "a string with REFER must be text, and come directly after its length, which must be FIXED BINARY(15)");
    }
    before.remove(before.size() - 1);
    return List.of(
        new Field(
            text.name(),
            length.offset(),
            text.length() + Short.BYTES,
            new Storage.Varying(text.storage(), false),
            text.type(),
            text.picture() + " REFER",
            null));
  }

  private static int bytes(long at, long bits) {
    return (int) ((at % Byte.SIZE + bits + Byte.SIZE - 1) / Byte.SIZE);
  }

  private static Field field(Unit unit, Element element, long at, Name name) {
    Storage storage = element.storage();
    if (storage instanceof Storage.Bits bits && bits.count() <= Storage.Bits.MOST) {
      storage = new Storage.Bits((int) (at % Byte.SIZE), bits.count());
    } else if (storage instanceof Storage.Bits) {
      if (at % Byte.SIZE != 0 || element.bits() % Byte.SIZE != 0) {
        throw unit.variable()
            .error("a string of more than " + Storage.Bits.MOST + " bits must be whole bytes");
      }
      storage = new Storage.Raw();
    }
    return new Field(
        name,
        (int) (at / Byte.SIZE),
        bytes(at, element.bits()),
        storage,
        element.type(),
        element.declaration(),
        null);
  }

  private List<Item> array(Unit unit, Unit.Array array, long at, Place place) {
    Unit each = unit.parts().get(0);
    boolean named = !unit.variable().isFiller();
    if (at % Byte.SIZE != 0 || array.stride() % Byte.SIZE != 0) {
      return named ? List.of(flags(unit, array, at, place)) : List.of();
    }
    Name name = name(unit, place, named || each.element() == null);
    Place inside =
        new Place(new ColumnNames(), each.array() == null ? place.path : name.path(), false);
    List<Item> members =
        each.element() == null && each.array() == null
            ? group(each, at, name.withColumn(null), inside).items()
            : items(each, at, inside);
    Refer refer = array.refer();
    return List.of(
        new Table(
            name,
            (int) (at / Byte.SIZE),
            (int) (array.stride() / Byte.SIZE),
            refer == null ? array.count() : 0,
            array.count(),
            refer == null ? null : counter(unit, refer, place),
            members));
  }

  /** Elements that share bytes cannot be a table, so each gets a column of its own. */
  private Group flags(Unit unit, Unit.Array array, long at, Place place) {
    Element element = unit.parts().get(0).element();
    if (element == null || array.refer() != null) {
      throw unit.variable()
          .error("the elements of this array must be whole bytes, or single strings of bits");
    }
    Name name = name(unit, place, true);
    List<Item> fields = new ArrayList<>();
    for (int i = 1; i <= array.count(); i++) {
      String own = name.cobol() + "_" + i;
      String column =
          name(unit, new Place(new ColumnNames(), name.path(), false), true).column() + "_" + i;
      fields.add(
          field(
              unit,
              element,
              at + (i - 1) * array.stride(),
              new Name(own, name.path() + "." + own, column)));
    }
    return new Group(name, (int) (at / Byte.SIZE), bytes(at, unit.length()), fields);
  }

  private Field counter(Unit array, Refer refer, Place place) {
    List<Field> found =
        counters.stream().filter(field -> refer.counter().is(field.name().cobol())).toList();
    if (!place.isPlain
        || found.size() != 1
        || !found.get(0).type().equals(ColumnType.INTEGER)
        || found.get(0).storage() instanceof Storage.Bits) {
      throw array
          .variable()
          .error(
              "REFER must name exactly one whole number that comes before it, outside any array or UNION");
    }
    return found.get(0);
  }
}
