int gone_value = 1;
