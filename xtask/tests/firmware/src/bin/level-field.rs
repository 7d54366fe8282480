//! Whole fields by a `CompactField`.

#![no_std]
#![no_main]

thimble_test_firmware::field_workload!(nav_core::search::CompactField<{ nav_core::search::padded_cells(65, 81) }, 128>);
