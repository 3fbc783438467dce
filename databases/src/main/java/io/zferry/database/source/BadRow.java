package io.zferry.database.source;

/** A value that cannot be read, and its row's place in a batch. */
public record BadRow(int row, BadValue value) {}
