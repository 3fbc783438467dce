package io.zferry.pli;

import io.zferry.error.ZferryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A declared name with its attributes and, in a structure, its members. */
final class Variable {
  /** A keyword in capitals, with what follows it in parentheses or quotes. */
  record Attribute(PliToken keyword, String word, List<PliToken> arguments) {}

  final PliToken name;
  final int level;
  final List<Attribute> attributes;
  final List<Variable> members = new ArrayList<>();

  Variable(PliToken name, int level, List<Attribute> attributes) {
    this.name = name;
    this.level = level;
    this.attributes = List.copyOf(attributes);
  }

  Optional<Attribute> find(String word) {
    return attributes.stream().filter(attribute -> attribute.word.equals(word)).findFirst();
  }

  boolean has(String word) {
    return find(word).isPresent();
  }

  boolean isFiller() {
    return name.is("*") || name.is("FILLER");
  }

  boolean isStructure() {
    return !members.isEmpty() || has("LIKE");
  }

  ZferryException error(String problem) {
    return name.error(name.text() + ": " + problem);
  }
}
