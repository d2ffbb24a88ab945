"""The DXF reader. Its modules load ezdxf, so they are imported only when a DXF is opened."""
