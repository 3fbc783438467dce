package io.zferry.bqsh.script;

import io.zferry.error.ZferryException;
import java.util.ArrayList;
import java.util.List;

/** Splits a script into commands and words. Variables are expanded later, word by word. */
public final class Script {
  /** A command, and the line on which it starts, from 1. */
  public record Line(int number, List<String> words) {}

  private final List<Line> commands = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final StringBuilder word = new StringBuilder();
  private int line = 1;
  private int firstLine = 1;

  private Script() {}

  public static List<Line> parse(String text) {
    Script script = new Script();
    script.read(text);
    return script.commands;
  }

  private void read(String text) {
    char quote = 0;
    int quoteLine = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\n') {
        if (quote == 0) {
          endCommand();
        }
        line++;
      } else if (c == '\\') {
        // A backslash at the end of a line joins it to the next. Anywhere else it is dropped.
        if (text.startsWith("\n", at + 1)) {
          at++;
          line++;
        }
      } else if (quote != 0 && c == quote) {
        quote = 0;
      } else if (quote != 0) {
        append(c);
      } else if (c == '"' || c == '\'') {
        quote = c;
        quoteLine = line;
      } else if (c == '#') {
        int end = text.indexOf('\n', at);
        at = (end < 0 ? text.length() : end) - 1;
      } else if (c == ';') {
        endCommand();
      } else if (Character.isWhitespace(c)) {
        endWord();
      } else {
        append(c);
      }
    }
    if (quote != 0) {
      throw ZferryException.setup(
          "The quote on line " + quoteLine + " of the script is never closed. No command was run.");
    }
    endCommand();
  }

  private void append(char c) {
    if (words.isEmpty() && word.isEmpty()) {
      firstLine = line;
    }
    word.append(c);
  }

  private void endWord() {
    if (!word.isEmpty()) {
      words.add(word.toString());
      word.setLength(0);
    }
  }

  private void endCommand() {
    endWord();
    if (!words.isEmpty()) {
      commands.add(new Line(firstLine, List.copyOf(words)));
      words.clear();
    }
  }
}
