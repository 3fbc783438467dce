package io.zferry.shape;

import io.zferry.schema.TableSchema;

/**
 * A table that a run writes.
 *
 * @param name the record type's name and, for a child table, that of its OCCURS
 * @param suffix what tells its name from the run's own table's, or nothing for that one
 * @param layout the index of the layout whose records fill it
 * @param isChild whether it has a row for each occurrence, and not for each record
 */
public record OutputTable(
    String name, String suffix, TableSchema schema, int layout, boolean isChild) {}
