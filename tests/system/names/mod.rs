//! Names at the real programs: getting one back, the class list, and a host's own.

mod class_list;
mod coming_back;
mod hosts_own;
