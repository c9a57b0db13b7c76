"""The checks of `tablee doctor`. They write nothing but a few Redis keys, which expire."""
