"""The write gate: is a draft worth keeping, and is it an update, a new file or a skip?"""
