package io.zferry.inspect;

import io.zferry.copybook.Copybook;
import io.zferry.error.Message;
import io.zferry.fit.Fit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sample shows of a dataset. Of its values, it holds only the codes of the record types.
 *
 * @param records the records in the sample, and {@code whole} whether they are all
 * @param ranking the library's best copybooks, the best first
 * @param description how the records are described, or null where no records were found
 * @param notes damage, and whatever else a load would run into
 * @param loads whether the sample loads with the sure suggestions, and gives no reject
 */
public record Inspection(
    String name,
    int records,
    boolean whole,
    List<Ranked> ranking,
    @Nullable Description description,
    List<Suggestion> suggestions,
    List<Message> notes,
    boolean loads) {

  /**
   * A copybook's place in the ranking.
   *
   * @param name its path, with the record where it is a program
   * @param sameAs the name of a copybook before it that describes the same bytes, or nothing
   */
  public record Ranked(String name, int length, Fit fit, String sameAs) {}

  /**
   * The copybook that the suggestions are for.
   *
   * @param draft whether it was made from the data, and so has no file yet
   */
  public record Description(Copybook copybook, boolean draft, boolean sure, String evidence) {}
}
