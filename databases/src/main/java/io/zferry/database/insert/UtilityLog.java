package io.zferry.database.insert;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the LOAD utility printed. Return code 4 alone proves nothing: good loads end with it too.
 */
final class UtilityLog {
  /** A message starts a line, perhaps after a printer control character, and may go on below. */
  private static final Pattern START = Pattern.compile("(?m)^(?=[ 01+-]?DSNU\\d+[A-Z]\\b)");

  private static final Pattern MESSAGE = Pattern.compile("[ 01+-]?(DSNU\\d+[A-Z]) (?:.*? - )?(.*)");

  /** These repeat our own statement, whose names may hold any words. */
  private static final Set<String> ECHOES = Set.of("DSNU050I", "DSNU650I");

  /** Rows that were counted as loaded may be deleted in a later phase. */
  private static final Pattern LOSS =
      Pattern.compile(
          "(VIOLATIONS ENCOUNTERED|NOT LOADED) ?= ?0*[1-9]|(?<!\\b0 )DUPLICATE KEY"
              + "|\\b0*[1-9]\\d* (\\w+ )*(DISCARDED|DELETED)\\b|DELETING 0*[1-9]");

  private static final Pattern RESTRICTED =
      Pattern.compile("(?<!INFORMATIONAL )\\b(COPY|CHECK|REBUILD|RECOVER)[ -]PENDING");

  private record Message(String id, String text) {
    @Override
    public String toString() {
      return id + " " + text;
    }
  }

  private final List<Message> messages = new ArrayList<>();

  UtilityLog(String log) {
    for (String lines : START.split(log, -1)) {
      Matcher message = MESSAGE.matcher(lines.replaceAll("\\s+", " ").stripTrailing());
      if (message.matches() && !ECHOES.contains(message.group(1))) {
        messages.add(new Message(message.group(1), message.group(2)));
      }
    }
  }

  /** Every way in which the log fails to show that all the records, and no others, were loaded. */
  List<String> doubts(long sent) {
    List<String> doubts = new ArrayList<>();
    compare("DSNU302I", "INPUT RECORDS PROCESSED", "read", sent, doubts);
    compare("DSNU304I", "NUMBER OF RECORDS", "put in the table", sent, doubts);
    compare("DSNU1147I", "RECORDS LOADED", "loaded", sent, doubts);
    OptionalLong code = total("DSNU010I", "HIGHEST RETURN CODE");
    if (code.isEmpty() || code.getAsLong() > Db2Load.WARNING) {
      doubts.add("the log does not show that the utility completed");
    }
    doubts.addAll(matching(LOSS));
    return doubts;
  }

  /** The messages of states that keep programs from using the table until someone acts. */
  List<String> restrictions() {
    return matching(RESTRICTED);
  }

  private List<String> matching(Pattern pattern) {
    return messages.stream()
        .filter(message -> pattern.matcher(message.text()).find())
        .map(Message::toString)
        .toList();
  }

  private void compare(String id, String label, String verb, long sent, List<String> doubts) {
    OptionalLong count = total(id, label);
    if (count.isEmpty()) {
      doubts.add("the log has no count of the records " + verb + " (" + id + ")");
    } else if (count.getAsLong() != sent) {
      doubts.add(
          sent + " records were sent, and " + count.getAsLong() + " " + verb + " (" + id + ")");
    }
  }

  private OptionalLong total(String id, String label) {
    Pattern count = Pattern.compile(label + " ?= ?(\\d{1,18})");
    return messages.stream()
        .filter(message -> message.id().equals(id))
        .flatMap(message -> count.matcher(message.text()).results())
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .reduce(Long::sum);
  }
}
