package io.zferry.run.table;

import java.util.SortedMap;

/**
 * The records that a load comes from.
 *
 * @param id equal for two loads of the same records, with the same options and run id. It has 32
 *     hexadecimal digits
 * @param files the name of each file that has data records, by an id of its bytes and the run id
 * @param rejects how many of the records gave no row
 */
public record LoadedInput(String id, SortedMap<String, String> files, long rejects) {}
