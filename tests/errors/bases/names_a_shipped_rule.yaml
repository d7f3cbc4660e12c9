extends: rising_bail
