//! Whole fields by a `DistanceField`.

#![no_std]
#![no_main]

thimble_test_firmware::field_workload!(nav_core::search::DistanceField<{ 65 * 81 }, 128>);
