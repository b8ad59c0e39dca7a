"""`curator init`: telling agents, their clients and git about curator."""
