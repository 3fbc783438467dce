package io.zferry.overrides;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.copybook.Copybook;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FieldPatternsTest {
  private static final String COPYBOOK =
      """
             01 R.
               05 OPEN-DATE PIC 9(8).
               05 CARD.
                 10 CARD-NO PIC X(4).
                 10 END-DATE PIC 9(8).
               05 UPDATED PIC 9(8).
      """;

  private static List<String> columns(String... settings) {
    ReadOptions options =
        new ReadOptions(
            Stream.of(settings)
                .map(each -> each.split(" "))
                .map(parts -> new ReadOptions.Setting(parts[0], parts[1]))
                .toList());
    Layout layout =
        Copybook.read("r", COPYBOOK.getBytes(UTF_8), options, name -> Optional.empty())
            .layout(options)
            .tables()
            .get(0);
    return layout.items().stream()
        .flatMap(Item::walk)
        .filter(item -> item instanceof Field field && field.name().column() != null)
        .map(item -> ((Field) item).name().cobol() + " " + ((Field) item).type().kind())
        .toList();
  }

  @Test
  void aPatternNamesEveryFieldThatMatches() {
    assertThat(columns("date *-date=yyyyMMdd"))
        .filteredOn(column -> column.endsWith(" DATE"))
        .containsExactly("OPEN-DATE DATE", "END-DATE DATE");
    assertThat(columns("omit C*D*")).hasSize(2).noneMatch(column -> column.startsWith("END"));
    assertThat(columns("omit CARD.*-DATE"))
        .hasSize(3)
        .noneMatch(column -> column.startsWith("END"));
  }

  @Test
  void aFieldsOwnNameComesBeforeAPattern() {
    assertThat(columns("timestamp END-DATE=yyMMddHH", "first-year 1950", "date *DATE*=yyyyMMdd"))
        .contains("OPEN-DATE DATE", "UPDATED DATE")
        .doesNotContain("END-DATE DATE");
  }

  @Test
  void noMatchIsAnErrorUnlessThePatternIsOptional() {
    assertThatThrownBy(() -> columns("omit *-TAX"))
        .hasMessageContaining("no field of the layout matches *-TAX");
    assertThat(columns("date " + FieldPatterns.optional(ReadOption.DATE, "*-DAY=yyyyMMdd")))
        .isEqualTo(columns());
  }
}
