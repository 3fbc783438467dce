package io.zferry.pli;

import io.zferry.layout.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Places members by the rules of "Structure and union mapping" in the Enterprise PL/I Language
 * Reference. Members are paired from the left, and the first of a pair is then moved as near to the
 * second as its own alignment allows. So a structure need not start on the boundary that it needs.
 */
final class StructureMapper {
  private static final int MOST_DIMENSIONS = 15;

  private final Declarations declarations;
  private final boolean padsLastElement;
  private int count;

  private StructureMapper(Declarations declarations, boolean padsLastElement) {
    this.declarations = declarations;
    this.padsLastElement = padsLastElement;
  }

  /** The rules leave open whether an array ends with padding, so it must make no difference. */
  static Unit map(Variable structure, Declarations declarations) {
    Unit padded = new StructureMapper(declarations, true).unit(structure, Optional.empty(), 0);
    Unit bare = new StructureMapper(declarations, false).unit(structure, Optional.empty(), 0);
    if (!padded.allOffsets().toList().equals(bare.allOffsets().toList())) {
      throw structure.error(
          "it has an array whose elements are padded, and the place of what follows the array is not certain. Declare the padding as a member");
    }
    return padded;
  }

  private Unit unit(Variable variable, Optional<Boolean> outer, int depth) {
    if (++count > Limits.ITEMS || depth > DeclareParser.DEEPEST) {
      throw variable.error(
          "a structure may have at most "
              + Limits.ITEMS
              + " members, nested "
              + DeclareParser.DEEPEST
              + " deep");
    }
    Optional<Boolean> aligned =
        variable.has("ALIGNED") || variable.has("UNALIGNED")
            ? Optional.of(variable.has("ALIGNED"))
            : outer;
    Unit unit =
        variable.isStructure()
            ? aggregate(variable, aligned, depth)
            : elementary(variable, aligned);
    List<List<PliToken>> dimensions =
        variable
            .find("DIM")
            .map(bounds -> PliTokens.split(bounds.arguments(), ","))
            .orElse(List.of());
    if (dimensions.size() > MOST_DIMENSIONS) {
      throw variable.error("an array may have at most " + MOST_DIMENSIONS + " dimensions");
    }
    for (int i = dimensions.size() - 1; i >= 0; i--) {
      unit = array(unit, dimensions.get(i));
    }
    return unit;
  }

  private Unit elementary(Variable variable, Optional<Boolean> aligned) {
    Element element = Element.of(variable, aligned, declarations);
    boolean varies =
        variable.attributes.stream()
            .anyMatch(each -> !each.word().equals("DIM") && Refer.of(each.arguments()).isPresent());
    return new Unit(
        variable,
        0,
        element.bits(),
        element.alignment(),
        varies,
        List.of(),
        List.of(),
        element,
        null);
  }

  private Unit aggregate(Variable variable, Optional<Boolean> aligned, int depth) {
    for (Variable.Attribute attribute : variable.attributes) {
      if (!Element.INCIDENTAL.contains(attribute.word())
          && !Set.of("LIKE", "UNION").contains(attribute.word())) {
        throw variable.error("a structure cannot have the attribute " + attribute.keyword().text());
      }
    }
    Variable shape = declarations.shapeOf(variable);
    List<Unit> parts =
        shape.members.stream().map(member -> unit(member, aligned, depth + 1)).toList();
    return variable.has("UNION") || shape.has("UNION")
        ? union(variable, parts)
        : structure(variable, parts);
  }

  private static Unit structure(Variable variable, List<Unit> parts) {
    Unit first = parts.get(0);
    long start = first.start();
    long length = first.length();
    int alignment = first.alignment();
    boolean varies = first.varies();
    List<Long> offsets = new ArrayList<>(List.of(0L));
    for (Unit next : parts.subList(1, parts.size())) {
      long gap = Math.floorMod(next.start() - (start + length), (long) next.alignment());
      long shift = gap / alignment * alignment;
      if (varies && next.alignment() > Byte.SIZE) {
        throw next.variable()
            .error(
                "it follows a REFER, so its padding would vary. Only UNALIGNED members can follow one");
      } else if (shift % Byte.SIZE != 0) {
        throw variable.error(
            "it starts with unaligned bits that do not fill a byte, so their place is not certain. Add the missing bits as a member");
      }
      start += shift;
      offsets.add(length + gap - shift);
      length = checked(variable, length + gap - shift + next.length());
      alignment = Math.max(alignment, next.alignment());
      varies |= next.varies();
    }
    return new Unit(
        variable, start % alignment, length, alignment, varies, parts, offsets, null, null);
  }

  /** Each member keeps its own distance from the boundary, so they need not start together. */
  private static Unit union(Variable variable, List<Unit> parts) {
    if (parts.stream().anyMatch(Unit::varies)) {
      throw variable.error("a UNION cannot hold a REFER");
    }
    return new Unit(
        variable,
        0,
        parts.stream().mapToLong(part -> part.start() + part.length()).max().orElseThrow(),
        parts.stream().mapToInt(Unit::alignment).max().orElseThrow(),
        false,
        parts,
        parts.stream().map(Unit::start).toList(),
        null,
        null);
  }

  private Unit array(Unit element, List<PliToken> dimension) {
    Variable variable = element.variable();
    List<List<PliToken>> bounds = PliTokens.split(dimension, ":");
    int lower = bounds.size() == 2 ? declarations.require(variable, bounds.get(0)) : 1;
    List<PliToken> upper = bounds.get(bounds.size() - 1);
    Optional<Refer> refer = Refer.of(upper);
    long stride = element.length() + Math.floorMod(-element.length(), (long) element.alignment());
    if (element.varies() || refer.isPresent() && (lower != 1 || stride % Byte.SIZE != 0)) {
      throw variable.error(
          "REFER is supported for the first upper bound of an array that starts at 1, and whose elements are whole bytes of one length");
    }
    int count =
        refer
            .map(found -> found.most(declarations, stride / Byte.SIZE))
            .orElseGet(() -> declarations.require(variable, upper) - lower + 1);
    if (count < 1 || bounds.size() > 2) {
      throw variable.error("its bounds give no elements");
    }
    long length =
        checked(variable, stride * count - (padsLastElement ? 0 : stride - element.length()));
    return new Unit(
        variable,
        element.start(),
        length,
        element.alignment(),
        refer.isPresent(),
        List.of(element),
        List.of(0L),
        null,
        new Unit.Array(count, stride, refer.orElse(null)));
  }

  private static long checked(Variable variable, long bits) {
    if (bits > (long) Limits.RECORD_LENGTH * Byte.SIZE) {
      throw variable.error(
          "it is longer than the maximum record length, " + Limits.RECORD_LENGTH + " bytes");
    }
    return bits;
  }
}
