package io.zferry.pli;

import io.zferry.error.ZferryException;
import io.zferry.frontend.LayoutParser;
import io.zferry.frontend.RecordChoice;
import io.zferry.frontend.RecordOverlays;
import io.zferry.frontend.SourceText;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The front end for PL/I structures, in an include file or a whole program. */
public final class PliParser implements LayoutParser<SourceText> {
  /** A DECLARE of a level, an include, or a member with a type that COBOL lacks. */
  private static final Pattern SIGNS =
      Pattern.compile(
          "(?im)(?:^[-+01]?|;)\\h*+(?:(?:DCL|DECLARE)\\s++(?:\\d|\\w++\\s++(?:FIXED|BIN|CHAR))|%\\h*+INCLUDE\\b"
              + "|\\d\\d?\\h++[\\w$#@]++\\h*+(?:\\(\\d++\\)\\h*+)?(?:CHAR(?:ACTER)?\\h*+\\(|(?:FIXED|BIN|DEC)\\h++(?:BIN|DEC|FIXED)|PIC(?:TURE)?\\h*+'))");

  @Override
  public boolean accepts(SourceText source) {
    return SIGNS.matcher(source.text()).find();
  }

  @Override
  public void resolveMembers(SourceText source, ReadOptions options) {
    PliLexer.tokens(source);
  }

  @Override
  public List<String> recordNames(SourceText source, ReadOptions options) {
    return new Declarations(source).structureNames();
  }

  @Override
  public Layout parse(SourceText source, ReadOptions options) {
    Declarations declarations = new Declarations(source);
    List<String> names = declarations.structureNames();
    RecordChoice choice = new RecordChoice(options);
    if (!declarations.isProgram() && !choice.isStated() || !choice.isMetBy(names)) {
      declarations.requireComplete();
    }
    choice.require(source.name(), names, declarations.isProgram());
    List<Variable> structures = declarations.structures(choice::includes);
    if (structures.isEmpty()) {
      throw ZferryException.setup("%s declares no structure", source.name());
    }
    List<Layout> records = new ArrayList<>();
    for (Variable structure : structures) {
      if (records.stream()
          .anyMatch(
              record ->
                  record.name().equalsIgnoreCase(ColumnNames.sanitize(structure.name.text())))) {
        throw structure.error(
            "several structures have this name. Put the record's own in a file by itself");
      }
      Item record = ItemBuilder.record(StructureMapper.map(structure, declarations), declarations);
      if (record.columns().isEmpty()) {
        throw structure.error("it has no named member, so there is no column to fill");
      }
      records.add(
          new Layout(
              structure.isFiller() ? Layout.NAMELESS : ColumnNames.sanitize(structure.name.text()),
              List.of(record)));
    }
    return RecordOverlays.of(records);
  }
}
