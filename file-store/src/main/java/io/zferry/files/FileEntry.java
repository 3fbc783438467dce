package io.zferry.files;

/** A file and its size. */
public record FileEntry(String path, long size) {}
